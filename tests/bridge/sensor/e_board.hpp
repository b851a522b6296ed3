#pragma once

#include "tests/bridge/sensor/sensed_table.hpp"
#include "tests/support/catch.hpp"

namespace ajeeb::test {

inline SensorKind each_sensor() {
  const SensorKind kind = GENERATE(SensorKind::reed, SensorKind::dgt, SensorKind::camera);
  UNSCOPED_INFO(text::name_in(sensor_kind_names, kind));
  return kind;
}

/// Two people, and no arm.
struct EBoard : SensedTable {
  explicit EBoard(SensorKind kind, const std::string& start = "", const char* game = "chess")
      : SensedTable(kind, Arm::absent, {.kind = game, .people = "both", .start = start}) {}

  std::string after(std::string_view steps) {
    act(steps);
    return moves() + (status().message.empty() ? "" : " | " + status().message);
  }
};

inline constexpr const char* castles =
    "r3k2r/pppq1ppp/2n2n2/3pp3/3PP3/2N2N2/PPPQ1PPP/R3K2R w KQkq - 0 1";

}  // namespace ajeeb::test
