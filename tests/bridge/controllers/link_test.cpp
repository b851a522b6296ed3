#include "bridge/controllers/firmware/link.hpp"

#include "tests/support/catch.hpp"
#include "tests/support/manual_clock.hpp"
#include "tests/support/serial_lines.hpp"

namespace ajeeb::controllers {
namespace {

struct IgnoringListener final : Link::Listener {
  void on_status(const firmware::Status& /*status*/) override {}
  void on_pulses(const firmware::Pulses& /*pulses*/) override {}
  void on_refusal(firmware::Verb /*verb*/, const std::string& /*reason*/) override {}
  void on_unusable(const std::string& /*cause*/) override {}
};

struct RecordingChannel final : platform::Channel {
  explicit RecordingChannel(std::vector<std::string>& into) : lines(into) {}
  void write(std::string_view bytes) override { lines.emplace_back(bytes.substr(1)); }
  std::vector<std::string>& lines;
};

bool passes_checksum(const std::string& line) {
  return test::serial_line(line.substr(0, line.find('*'))) == line;
}

TEST_CASE("No request passes its checksum after losing or doubling a byte") {
  // With sequence 422, a speed of 740 could become 74 or 7400.
  REQUIRE(test::serial_line("422 JOINT 0 900 2100 1500 740 740").substr(33) ==
          test::serial_line("422 JOINT 0 900 2100 1500 7400 740").substr(34));

  test::ManualClock clock;
  IgnoringListener listener;
  std::vector<std::string> lines;
  RecordingChannel channel(lines);
  Link link(clock, listener);
  link.begin(channel);
  for (int sent = 0; sent < 9999; ++sent)
    link.send({firmware::Verb::joint, {0, 900, 2100, 1500, 740, 740}});

  REQUIRE(lines.size() == 10'000);
  for (const std::string& line : lines) {
    bool any_passes = false;
    for (std::size_t at = 0; at < line.find('*'); ++at) {
      any_passes = any_passes || passes_checksum(std::string(line).erase(at, 1)) ||
                   passes_checksum(std::string(line).insert(at, 1, line[at]));
    }
    INFO(line);
    REQUIRE((passes_checksum(line) && !any_passes));
  }
}

}  // namespace
}  // namespace ajeeb::controllers
