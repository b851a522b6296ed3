// Stops that go straight to a serial port, with the test as the controller at the other end.

#include "bridge/controllers/table/controller_table.hpp"
#include "bridge/host/state_folder.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/files.hpp"
#include "tests/support/pseudo_terminal.hpp"
#include "tests/support/serial_lines.hpp"

namespace ajeeb::stop {
namespace {

using controllers::candidates_for;
using platform::Milliseconds;
using test::has;

class ScriptedBoard {
 public:
  ScriptedBoard() { poll(); }

  [[nodiscard]] bool has_received(std::string_view bytes) const {
    return received.find(bytes) != std::string::npos;
  }
  [[nodiscard]] speed_t speed() const {
    termios modes{};
    tcgetattr(terminal.host_end(), &modes);
    return cfgetospeed(&modes);
  }

  Outcome stop_with(const controllers::Candidates& candidates,
                    Milliseconds patience = Milliseconds(10'000)) {
    Port port(loop, terminal.port(), candidates, platform::Sharing::shared);
    std::optional<Outcome> outcome;
    port.stop([&](const Outcome& ended) { outcome = ended; }, patience);
    loop.run_until([&] { return outcome.has_value(); });
    return outcome.value();
  }

  platform::EventLoop loop{platform::EventLoop::Role::helper};
  test::PseudoTerminal terminal;
  std::string received;
  /// Called whenever more has been received.
  std::function<std::string()> answer = [] { return ""; };

 private:
  // The answer is sent in small pieces, as a real port delivers it.
  void poll() {
    constexpr std::size_t piece = 3;
    const std::string bytes = terminal.receive();
    received += bytes;
    if (!bytes.empty() && unsent_.empty()) unsent_ = answer();
    terminal.send(unsent_.substr(0, piece));
    unsent_.erase(0, piece);
    polling_.start(Milliseconds(1), [this] { poll(); });
  }

  platform::Timer polling_{loop};
  std::string unsent_;
};

std::string confirmation_from(const std::string& controller) {
  return controller == "grbl" ? "<Hold:0|MPos:0.000,0.000,0.000|FS:0,0>\r\n"
                              : test::serial_line("0 NOW stopped 7 1 holding");
}

TEST_CASE_METHOD(ScriptedBoard,
                 "A stop with no host works whatever port.json says of the controller") {
  const std::string controller = GENERATE("firmware", "grbl");
  const std::string members =
      GENERATE_COPY(std::string(R"("version":1)"), std::string(R"("version":2,"controller":"")"),
                    std::string(R"("version":2,"controller":"from-a-later-release")"),
                    R"("version":2,"controller":")" + controller + '"');
  const test::TempFolder files;
  files.write("port.json", '{' + members + R"(,"port":")" + terminal.port() + "\"}");
  answer = [&] { return has_received("!?") ? confirmation_from(controller) : ""; };

  Client client(loop, host::StateFolder(files / "").stop_route(), Milliseconds(10'000));
  std::optional<Outcome> outcome;
  client.stop([&](const Outcome& ended) { outcome = ended; });
  loop.run_until([&] { return outcome.has_value(); });
  CHECK(outcome.value().stopped());
  CHECK(speed() == B115200);
}

TEST_CASE_METHOD(ScriptedBoard, "Only the known controller's own confirmation counts") {
  const bool is_grbl = GENERATE(false, true);
  answer = [&] { return confirmation_from(is_grbl ? "firmware" : "grbl"); };
  const Outcome outcome =
      stop_with(candidates_for(is_grbl ? "grbl" : "firmware"), Milliseconds(300));
  CHECK_FALSE(outcome.stopped());
  CHECK_THAT(outcome.text(), has("Cut the power"));
}

TEST_CASE_METHOD(ScriptedBoard, "A gantry that is homing is stopped with a reset") {
  // Stock GRBL is silent while it homes, and grblHAL reports.
  const std::string while_homing = GENERATE("", "<Home|MPos:0.000,0.000,0.000|FS:0,0>\r\n");
  answer = [&] { return has_received("\x18") ? "ALARM:6\r\n" : while_homing; };
  CHECK(stop_with(candidates_for(GENERATE("grbl", ""))).stopped());
}

TEST_CASE("GRBL's stop is confirmed only by a full hold or by two reports of rest in a row") {
  using Reply = controllers::StopProtocol::Reply;
  const auto grbl = candidates_for("grbl").front()->make_stop_protocol([](std::string_view) {});
  const auto report = [&](const std::string& state) {
    return grbl->receive('<' + state + "|MPos:0,0,0>\r\n");
  };
  for (const char* const state : {"Idle", "Run", "Hold:1", "Idle"})
    CHECK(report(state) == Reply::running);
  CHECK(report("Idle") == Reply::stopped);
}

/// Its packets have no line ends.
class BinaryStop final : public controllers::StopProtocol {
 public:
  static constexpr std::string_view request = "\xFF\xFF\xFE\x02";
  static constexpr std::string_view confirmation = "\xFF\xFF\x01\x02\xFC";

  explicit BinaryStop(Write write) : write_(std::move(write)) {}
  void send(Milliseconds /*elapsed*/) override { write_(request); }
  Reply receive(std::string_view bytes) override {
    heard_ += bytes;
    return heard_.find(confirmation) != std::string::npos ? Reply::stopped : Reply::nothing;
  }

 private:
  Write write_;
  std::string heard_;
};

TEST_CASE_METHOD(ScriptedBoard,
                 "A controller with binary packets and its own baud rate is stopped") {
  const controllers::Controller bus{.baud_rate = 1'000'000,
                                    .make_stop_protocol = controllers::construct<BinaryStop>};
  const bool is_known = GENERATE(true, false);
  controllers::Candidates candidates = is_known ? controllers::Candidates() : candidates_for("");
  candidates.push_back(&bus);
  answer = [&] {
    const bool understands = speed() == B1000000 && has_received(BinaryStop::request);
    return std::string(understands ? BinaryStop::confirmation : "");
  };
  CHECK(stop_with(candidates).stopped());
  CHECK(has_received("!") != is_known);
}

}  // namespace
}  // namespace ajeeb::stop
