#pragma once

#include <filesystem>

#include "calibration/draft.hpp"

namespace ajeeb::host {

/// Writes a calibration draft to a file atomically. The first save keeps a copy of the old file.
class DraftFile {
 public:
  explicit DraftFile(const std::filesystem::path& path)
      : path_(std::filesystem::weakly_canonical(std::filesystem::absolute(path))) {}

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  /// Throws std::runtime_error.
  void save(const calibration::Draft& draft);
  /// A sentence that says where the file and its copy are. It is empty until the first save.
  [[nodiscard]] std::string report() const;

 private:
  std::filesystem::path path_;
  std::filesystem::path copy_;  ///< Empty if none was made.
  bool saved_ = false;
};

}  // namespace ajeeb::host
