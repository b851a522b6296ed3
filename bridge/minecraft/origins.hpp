#pragma once

#include <filesystem>
#include <map>

#include "bridge/minecraft/protocol.hpp"

namespace ajeeb::minecraft {

/// The board's position on each server, which is saved in minecraft.json.
class Origins {
 public:
  /// Throws InputError for a file that cannot be read whole, and leaves it as it is.
  explicit Origins(std::filesystem::path file);

  [[nodiscard]] std::optional<Point> on(const std::string& server) const;
  /// Saves the position. Throws std::runtime_error if the file cannot be written.
  void keep(const std::string& server, Point origin);

 private:
  std::filesystem::path file_;
  std::map<std::string, std::string> origins_;
};

}  // namespace ajeeb::minecraft
