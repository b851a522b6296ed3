#pragma once

#include <cstdint>

namespace ajeeb::sensor {

/// Where pictures come from.
enum class SourceKind : std::uint8_t {
  camera,
  video,
  pictures  ///< A folder of pictures, each taken after a move or two.
};

}  // namespace ajeeb::sensor
