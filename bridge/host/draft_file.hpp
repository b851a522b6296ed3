#pragma once

#include <filesystem>

#include "calibration/draft.hpp"

namespace ajeeb::host {

/// Where a draft is written, whole or not at all. The first save keeps a copy of what was there.
class DraftFile {
 public:
  explicit DraftFile(const std::filesystem::path& path)
      : path_(std::filesystem::weakly_canonical(std::filesystem::absolute(path))) {}

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  /// Throws std::runtime_error.
  void save(const calibration::Draft& draft);
  /// Where it and the earlier file are, in a sentence; empty if nothing has been saved.
  [[nodiscard]] std::string report() const;

 private:
  std::filesystem::path path_;
  std::filesystem::path copy_;  ///< Empty if none was made.
  bool saved_ = false;
};

}  // namespace ajeeb::host
