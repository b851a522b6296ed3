#pragma once

#include <boost/describe/class.hpp>
#include <string>

namespace ajeeb::sensor {

/// Which sensor watches the board.
struct SensorSettings {
  std::string kind;     ///< The name of a row of the sensor table; empty if there is no sensor.
  std::string source;   ///< The argument after the colon. A path is absolute.
  std::string corners;  ///< In the form that `parse_corners` reads; empty if none were given.

  /// In the form that `--sensor` takes.
  [[nodiscard]] std::string text() const {
    return kind.empty() ? "none" : kind + (source.empty() ? "" : ':' + source);
  }
  bool operator==(const SensorSettings&) const = default;
};
BOOST_DESCRIBE_STRUCT(SensorSettings, (), (kind, source, corners))

}  // namespace ajeeb::sensor
