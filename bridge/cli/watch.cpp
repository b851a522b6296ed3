#include <fmt/chrono.h>

#include <iostream>

#include "bridge/cli/context.hpp"
#include "bridge/platform/files.hpp"
#include "bridge/platform/overloaded.hpp"
#include "bridge/records/game_file.hpp"
#include "bridge/records/pgn_writer.hpp"
#include "bridge/sensor/camera/camera_process.hpp"
#include "bridge/sensor/camera/camera_sensor.hpp"
#include "bridge/sensor/camera/game_follower.hpp"

namespace ajeeb::cli {
namespace {

namespace from_camera = sensor::from_camera;
namespace to_camera = sensor::to_camera;
using sensor::GameFollower;

std::unique_ptr<games::Game> read_start(const CommandLine& line) {
  games::GameRecord record;
  if (const std::optional<settings::Value> game = line.value("game")) {
    game->parse([&](const std::string& name) {
      if (text::choose("it", name, {"chess", "checkers"}) == 1) record.kind = "checkers";
    });
  }
  const std::optional<settings::Value> fen = line.value("fen");
  if (!fen) return games::make_game(record);
  return fen->parse([&](const std::string& start) {
    return games::make_game({record.kind, start});
  });
}

/// One run of ajeeb-camera, whose readings a GameFollower turns into moves.
class Watch {
 public:
  Watch(platform::EventLoop& loop, const std::string& source,
        const std::optional<std::string>& corners, std::unique_ptr<games::Game> start)
      : start_(std::move(start)),
        silence_(loop),
        camera_(sensor::start_camera(
            sensor::camera_program(loop, {source, std::string(sensor::stepwise_option)}),
            [this](const from_camera::Message& message) { on_message(message); })) {
    if (corners) send(sensor::parse_corners(*corners));
    send(to_camera::Expect{{start_->now().layout}});
    send(to_camera::Next());
  }

  [[nodiscard]] bool ended() const { return camera_ == nullptr; }
  /// Why watching ended early, or why the board was never seen; empty if all went well.
  [[nodiscard]] std::string failure() const {
    return failure_.empty() && !has_read_ ? fault_ : failure_;
  }
  [[nodiscard]] int doubts() const { return doubts_; }
  /// Prints the moves that were held back, and returns the game. Null if the board was never seen.
  const games::Game* finish() {
    if (!has_read_) return nullptr;
    follower_.value().finish();
    if (!fault_.empty()) std::cout << "doubt at the end: " << fault_ << '\n';
    return &follower_.value().game();
  }

 private:
  void send(const to_camera::Message& message) { camera_->write(encode(message)); }

  void end(const std::string& failure) {
    failure_ = failure;
    camera_.reset();
  }

  void on_message(const from_camera::Message& message) {
    silence_.start(std::chrono::seconds(30), [this] { end("no picture has come for 30 seconds"); });
    std::visit(Overloaded{[&](from_camera::Opened opened) { open(opened.kind); },
                          [&](const from_camera::AtRest& at_rest) { follow(at_rest); },
                          [&](const from_camera::Fault& fault) {
                            warn(text::sentence(fault_ = fault.cause));
                          },
                          [&](const from_camera::Warning& warning) { warn(warning.text); },
                          [&](const from_camera::Failure& failure) { end(failure.cause); },
                          [&](from_camera::Ended) { end(""); }, [](const auto&) {}},
               message);
  }

  static void warn(const std::string& text) { std::cerr << text::one_line(text) << '\n'; }

  void open(sensor::SourceKind kind) {
    const auto print_move = [](const std::string& move) {
      std::cout << "move " << move << std::endl;
    };
    const auto print_doubt = [this](const std::string& question) {
      ++doubts_;
      std::cout << "doubt " << question << std::endl;
    };
    follower_.emplace(start_->clone(), kind, GameFollower::Listener{print_move, print_doubt});
  }

  void follow(const from_camera::AtRest& at_rest) {
    has_read_ = true;
    fault_.clear();
    if (const std::optional<games::Layout> layout = follower_.value().follow(
            at_rest.reading, platform::Milliseconds(at_rest.milliseconds))) {
      send(to_camera::Learn{at_rest.number, *layout});
      send(to_camera::Expect{{*layout}});
    }
    send(to_camera::Next());
  }

  std::unique_ptr<games::Game> start_;
  std::optional<GameFollower> follower_;
  int doubts_ = 0;
  bool has_read_ = false;
  std::string fault_ =
      "no picture shows a clear, still view of the board in the game's starting position";
  std::string failure_;
  platform::Timer silence_;
  std::unique_ptr<platform::Channel> camera_;
};

}  // namespace

int run_watch(const CommandLine& line) {
  if (line.operands().size() != 1) throw UsageError("watch takes one camera, video or folder");
  const std::string source =
      sensor::camera_kind.locate(line.operands().front(), std::filesystem::current_path().string());
  const std::optional<std::filesystem::path> out = line.find("out");
  if (out) records::check_can_append(out->string());
  platform::EventLoop loop;
  Watch watch(loop, source, line.find("corners"), read_start(line));
  loop.run_until([&] { return watch.ended(); });

  if (const games::Game* const game = watch.finish()) {
    std::cout << "FEN: " << game->fen() << std::endl;
    games::Tags tags;
    if (text::to_integer(source))
      tags["Date"] = fmt::format("{:%Y.%m.%d}", fmt::localtime(std::time(nullptr)));
    if (watch.doubts() > 0) {
      tags["Annotator"] = "Ajeeb's camera, with doubts: moves may be wrong";
      std::cerr
          << "Some moves were uncertain. Check the game from the first 'doubt' line onwards.\n";
    }
    if (game->ending())
      std::cerr << "The kings in the centre signal the result " << game->score() << ".\n";
    if (out)
      records::append_game_or_print(out->string(), records::to_pgn(*game, tags), std::cerr,
                                    "standard error");
  }
  if (!watch.failure().empty()) throw std::runtime_error(watch.failure());
  return exit_done;
}

}  // namespace ajeeb::cli
