#pragma once

#include <filesystem>
#include <fstream>
#include <set>

#include "bridge/games/chess_game.hpp"
#include "bridge/host/host.hpp"
#include "calibration/file/reader.hpp"
#include "tests/bridge/controllers/cable.hpp"
#include "tests/support/files.hpp"
#include "tests/support/games.hpp"
#include "tests/support/manual_clock.hpp"
#include "tests/support/suspendable_clock.hpp"

namespace ajeeb::test {

/// A Host on a real state folder, in simulated time. It takes the simulated arm for a real one.
class HostFixture {
 public:
  explicit HostFixture(const std::string& calibration = "default")
      : profile(calibration::load(calibration)), settings{{"/dev/arm", calibration}} {
    std::filesystem::create_directory(folder());
    start_bridge();
  }

  [[nodiscard]] std::filesystem::path folder() const { return files_ / "state"; }
  [[nodiscard]] ManualClock& clock() { return clock_; }
  void pass_seconds(double seconds) {
    clock_.pass(platform::Milliseconds(static_cast<int>(seconds * 1000)));
  }

  /// Waits for the answer, as a command does. Throws InputError for a refusal.
  std::string ask(const host::Request& request) {
    std::string answer = host->handle(client_id_, request);
    if (const auto* const command = std::get_if<host::ArmCommand>(&request);
        command != nullptr && command->is<host::Stop>())
      return answer;
    std::optional<host::Reply> reply;
    host->settle(request, answer, [&](const host::Reply& settled) { reply = settled; });
    clock_.pass({});
    while (!reply) pass_seconds(0.01);
    if (!reply->done) throw InputError(reply->text);
    return reply->text;
  }
  /// As a GUI does.
  void show(const chess::Game& game, games::MovedByHand hands = {}, bool begins = false) {
    ask(host::GameUpdate{
        .game = games::ChessGame(game).record(), .by_hand = hands, .begins = begins});
  }
  /// As two people do.
  void load(const chess::Game& game) {
    ask(session::LoadGame{games::ChessGame(game).record(), {.people = "both"}});
  }
  /// Each game in games/, in no order: its moves and its result.
  [[nodiscard]] std::multiset<std::string> kept_games() const {
    std::multiset<std::string> games;
    if (!std::filesystem::exists(folder() / "games")) return games;
    for (const auto& file : std::filesystem::directory_iterator(folder() / "games")) {
      const std::string pgn = contents_of(file.path());
      std::vector<std::string> kept;
      for (text::Words words(std::string_view(pgn).substr(pgn.find("\n\n"))); !words.done();) {
        if (const std::string_view word = words.next(); !word.ends_with('.'))
          kept.emplace_back(word);
      }
      games.insert(text::join(kept, " "));
    }
    return games;
  }
  /// Whether a save is under way.
  [[nodiscard]] bool saving() const { return !saving_.expired(); }

  /// As when a GUI's engine dies: its bridge gives up control, and another comes.
  void change_gui() {
    ask(host::Leave{});
    ++client_id_;
  }

  /// What a Host saves as it ends is undone.
  void kill_bridge() {
    const std::filesystem::path copy = files_ / "copy";
    std::filesystem::copy(
        folder(), copy,
        std::filesystem::copy_options::recursive | std::filesystem::copy_options::copy_symlinks);
    host.reset();
    std::filesystem::remove_all(folder());
    std::filesystem::rename(copy, folder());
  }
  void start_bridge() {
    const platform::ByteOpener open = [this](const platform::ByteReceiver& receiver) {
      return cable.open(process.losing_input(receiver));
    };
    host.emplace(process, host::StateFolder(folder()), settings,
                 host::Host::Callbacks{
                     [open](const stop::ArmPort&) { return platform::ByteOpener(open); },
                     [this](const host::Message& message) {
                       if (const auto* const remark = std::get_if<host::Remark>(&message))
                         told += remark->text + '\n';
                     },
                     [] {},
                     {{"", spawn_engine}},
                     [this](const platform::Scheduler::Action& work,
                            const platform::Scheduler::Action& done) {
                       std::shared_ptr<void> job = process.after(time_to_save, [work, done] {
                         work();
                         done();
                       });
                       saving_ = job;
                       return job;
                     },
                     sensor_devices,
                     [] { return std::vector<std::string>{"/dev/other"}; },
                     http});
  }

  void set_disk_full(bool full) const {
    std::filesystem::remove(folder() / "state.json.new");
    if (full) std::filesystem::create_symlink("/dev/full", folder() / "state.json.new");
  }

  const calibration::Calibration profile;
  // These hold from the next `start_bridge`.
  host::Settings settings;
  host::SensorDevices sensor_devices;
  platform::Http http;
  platform::Opener spawn_engine =
      [](const platform::Receiver&) -> std::unique_ptr<platform::Channel> {
    throw std::runtime_error("there is no engine");
  };

  std::string told;
  std::string mishaps;
  platform::Milliseconds time_to_save{};

 private:
  TempFolder files_;
  ManualClock clock_;
  games::ClientId client_id_ = 1;
  std::weak_ptr<void> saving_;

 public:
  SuspendableClock process{clock_};
  const std::unique_ptr<robot::SimulatedRobot> simulated = controllers::simulate(
      clock_, {calibration::Workspace(profile), games::initial_layout(), 1,
               [this](const std::string& mishap) { mishaps += mishap + '\n'; }});
  robot::SimulatedRobot& arm = *simulated;
  Cable cable{clock_, arm};
  std::optional<host::Host> host;
};

}  // namespace ajeeb::test
