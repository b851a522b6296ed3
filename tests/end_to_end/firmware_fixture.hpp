#pragma once

#include "tests/end_to_end/bridge_fixture.hpp"
#include "tests/end_to_end/pin_reader.hpp"
#include "tests/end_to_end/virtual_uno.hpp"
#include "tests/support/catch.hpp"

namespace ajeeb::test {

/// A real arm, as far as the bridge can tell.
struct FirmwareFixture {
  explicit FirmwareFixture(const std::string& table)
      : options{"--port", "", "--calibration", fixture.files.write("table.json", table)},
        reader(table) {
    options[1] = uno.port();
  }

  PinReader seen() {
    const auto paused = uno.pause();
    return reader;
  }

  void check_ends_with(const std::string& placement) {
    const auto done = [&] {
      std::this_thread::sleep_for(std::chrono::milliseconds(200));
      return fixture.status("board") == placement && fixture.status("arm") == "idle";
    };
    CHECK(eventually(done, std::chrono::seconds(800)));
    CHECK(seen().placement() == placement);
    INFO(seen().faults());
    CHECK(seen().faults().empty());
  }

  BridgeFixture fixture;
  Words options;
  PinReader reader;
  VirtualUno uno{AJEEB_FIRMWARE, [this](int pin, double width) { reader.on_pulse(pin, width); }};
};

}  // namespace ajeeb::test
