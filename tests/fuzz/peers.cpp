// The targets that read what comes over a serial line or a socket.

#include <boost/json/parse.hpp>

#include "bridge/controllers/table/controller_table.hpp"
#include "bridge/minecraft/board_builder.hpp"
#include "bridge/minecraft/connection.hpp"
#include "bridge/minecraft/find_origin.hpp"
#include "bridge/robot/board_keeper.hpp"
#include "bridge/sensor/dgt/dgt_board.hpp"
#include "bridge/sensor/reed/reed_board.hpp"
#include "bridge/web/page_message.hpp"
#include "calibration/mechanisms/polar/default_profile.hpp"
#include "firmware/ajeeb_arm/src/core/controller.h"
#include "tests/fuzz/targets.hpp"
#include "tests/support/manual_clock.hpp"
#include "tests/support/serial_lines.hpp"

namespace ajeeb::fuzz {
namespace {

/// A fuzzer would not find checksums, so a line that begins with '+' is given one.
std::string on_the_wire(std::string_view line) {
  return line.starts_with('+') ? test::serial_line(std::string(line.substr(1)))
                               : std::string(line) + '\n';
}

/// Keeps what was last written. It holds `token` for as long as it is open.
class Recorder final : public platform::Channel {
 public:
  explicit Recorder(std::string& written, std::shared_ptr<void> token = {})
      : written_(written), token_(std::move(token)) {}
  void write(std::string_view bytes) override { written_ = bytes; }

 private:
  std::string& written_;
  std::shared_ptr<void> token_;
};

struct SilentObserver final : robot::Observer {
  void tell(const std::string& /*message*/) override {}
  void on_change() override {}
  void save(OnSaved on_saved) override { on_saved(std::nullopt); }
};

}  // namespace

// An empty line lets two seconds pass.
bool firmware_end(const std::string& input) {
  bool accepted = false;
  firmware::Controller controller(
      [](void* context, const char* sent) {
        const std::string line = sent;
        expect(line.size() <= firmware::longest_line &&
                   line == test::serial_line(line.substr(0, line.rfind('*'))),
               "an answer is a whole line");
        if (line.find(" OK ") != std::string::npos) *static_cast<bool*>(context) = true;
      },
      &accepted);
  for (const std::string_view line : text::split(input, '\n')) {
    for (const char byte : on_the_wire(line)) controller.receive(byte);
    for (int frames = line.empty() ? 100 : 1; frames > 0; --frames) {
      const firmware::Pulses before = controller.pulses();
      const bool stopped = controller.state() == firmware::State::stopped;
      controller.advance_frame();
      for (std::size_t joint = 0; joint < firmware::joint_count; ++joint) {
        const std::uint16_t pulse = controller.pulses().of[joint];
        expect(
            pulse == 0 || (pulse >= firmware::shortest_pulse && pulse <= firmware::longest_pulse),
            "pulses are safe");
        expect(!stopped || pulse == before.of[joint], "a stopped arm is still");
      }
    }
  }
  return accepted;
}

// '#' stands for the number of the bridge's latest line. An empty line lets a second pass, and
// "resume" is the person's.
bool bridge_end(const std::string& input) {
  static const calibration::Workspace profile(calibration::default_profile());
  test::ManualClock clock;
  std::string written;
  platform::ByteReceiver port;
  std::weak_ptr<void> open;
  const auto open_port = [&](platform::ByteReceiver receiver) {
    const auto token = std::make_shared<int>();
    open = token;
    port = std::move(receiver);
    return std::make_unique<Recorder>(written, token);
  };
  robot::BoardRecord record;
  SilentObserver observer;
  games::CurrentGame table(games::make_game({}), games::GameOwner::gui);
  robot::BoardKeeper keeper(clock, controllers::driver_for(clock, {open_port, profile}), record,
                            observer, table.game());
  table.add(keeper);
  table.set_game(games::make_game({.moves = {"e2e4", "d7d5", "e4d5"}}), {});

  bool greeted = false;
  for (const std::string_view line : text::split(input, '\n')) {
    clock.pass(platform::Milliseconds(line.empty() ? 1000 : 1));
    if (line == "resume") if_read([&] { return keeper.resume(); }, [](const std::string&) {});
    std::string reply(line);
    if (const std::size_t mark = reply.find('#'); mark != std::string::npos)
      reply.replace(mark, 1, text::Words(written).next());
    if (!open.expired()) platform::ByteReceiver(port).on_bytes(on_the_wire(reply));
    expect(written.size() <= firmware::longest_line + 1, "a request fits the firmware's buffer");
    greeted = greeted || written.find("JOINT") != std::string::npos;
  }
  return greeted;
}

// The DGT board is given the bytes as they are, and the reed board as lines with checksums.
bool contact_boards(const std::string& input) {
  test::ManualClock clock;
  std::string written;
  bool read = false;
  const sensor::BoardSensor::Listener listener{[&](const sensor::Reading&) { read = true; }, [] {},
                                               [](const std::string&) {}};
  const auto make = [&](const sensor::SensorKind& kind, platform::ByteReceiver& port) {
    const auto open = [&](platform::ByteReceiver receiver) {
      port = std::move(receiver);
      return std::make_unique<Recorder>(written);
    };
    return kind.make({clock, {.bytes = open}, listener});
  };
  platform::ByteReceiver dgt_port;
  platform::ByteReceiver reed_port;
  const auto dgt = make(sensor::dgt_kind, dgt_port);
  const auto reed = make(sensor::reed_kind, reed_port);
  clock.pass({});
  dgt_port.on_bytes(input);
  for (const std::string_view line : text::split(input, '\n'))
    reed_port.on_bytes(on_the_wire(line));
  clock.pass(platform::Milliseconds(1000));
  return read;
}

bool minecraft_replies(const std::string& input) {
  using namespace minecraft;
  test::ManualClock clock;
  std::string written;
  platform::Receiver socket;
  bool ended = false;
  Connection server(
      clock,
      [&](platform::Receiver receiver) {
        socket = std::move(receiver);
        return std::make_unique<Recorder>(written);
      },
      [&](const std::string&) { ended = true; });

  std::optional<BoardBuilder> builder;
  find_player(server, [&](std::optional<Point> player) {
    if (!player) return;
    const Point origin = BoardBuilder::origin_before(*player);
    builder.emplace(origin);
    look_for_board(server, origin, [](bool) {});
    find_free_air(server, origin, [&](std::optional<Point> free) {
      if (free) server.send_with_retries({request_for(BoardBuilder(*free).site())});
    });
  });
  for (const std::string_view line : text::split(input, '\n')) {
    clock.pass(platform::Milliseconds(1000));
    if (!ended) socket.on_line(std::string(line));
    for (const Point& hit : parse_hits(line)) {
      if (builder && builder->square_at(hit))
        expect(!builder->is_on_rim(hit), "a hit means one thing");
    }
    for (const std::string& request : chat_requests(line))
      expect(request.find_first_of(")\r\n") == request.size() - 1, "chat stays text");
  }
  return builder.has_value();
}

bool page_message(const std::string& input) {
  web::PageMessage message = web::read_page_message(input);
  if (message.for_library) {
    if (const auto* const upload = std::get_if<web::LoadUpload>(&*message.for_library)) {
      try {
        message.request = upload->parse();
      } catch (const InputError& error) {
        message.fault = error.what();
      }
    }
  }
  boost::json::error_code error;
  boost::json::parse(web::reply_message({message.id, false, message.fault}), error);
  expect(!error, "a reply is JSON in UTF-8");
  if (!message.fault.empty()) return false;

  const std::string line = encode(message.request);
  expect(line.find('\n') == line.size() - 1 && encode(host::decode_request(line)) == line,
         "the table gets the request as it is");
  const auto* const asked = std::get_if<session::Request>(&message.request);
  const auto* const new_game = std::get_if<session::NewGame>(asked);
  const auto* const played = std::get_if<session::PlayMove>(asked);
  const session::GameOptions options =
      new_game != nullptr ? new_game->options : session::GameOptions();
  chess::Rng rng(1);
  if_read([&] { return games::begin_game(options.applied_to({}).terms(options.start), rng); },
          [&](const auto& game) {
            if_read(
                [&] { return game->display().read_move(played != nullptr ? played->move : ""); },
                [&](const std::string& move) { game->uci_notation().check_engine_move(move); });
          });
  return true;
}

}  // namespace ajeeb::fuzz
