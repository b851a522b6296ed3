// The header and checksum of a network file. docs/developers/training-formats.md has the formats.
#pragma once

#include <string>
#include <string_view>

namespace ajeeb::eval {

/// The first line is "ajeeb KIND VERSION", and then " SHAPE" if there is one.
struct NetworkFormat {
  std::string kind;
  std::string shape;
  std::size_t number_bytes;
  int version = 2;  ///< Version 1 is version 2 without the checksum.

  /// Checks a file and returns its weights as bytes. Throws InputError.
  [[nodiscard]] std::string_view unwrap(std::string_view file) const;
  /// Adds the header and checksum.
  [[nodiscard]] std::string wrap(std::string_view numbers) const;
};

}  // namespace ajeeb::eval
