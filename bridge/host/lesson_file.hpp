#pragma once

#include <filesystem>

#include "calibration/draft.hpp"
#include "calibration/teaching/lesson.hpp"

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

/// The file from which a lesson for that calibration continues. It may not exist.
[[nodiscard]] std::filesystem::path lesson_source(const std::filesystem::path& calibration);
/// The calibration in that file, if there is one and it passes the check.
[[nodiscard]] std::optional<calibration::Draft> working_calibration(
    const std::filesystem::path& file);

/// Where a lesson is saved. If there is a working calibration, the steps go to a file beside it,
/// and replace it only when the lesson is complete and passes the check.
class LessonFile {
 public:
  /// `start` is the draft that the lesson begins with.
  LessonFile(const std::filesystem::path& calibration, const calibration::Draft& start);

  /// Does nothing if the draft has not changed. Throws std::runtime_error.
  void save(const calibration::Draft& draft);
  /// Saves the lesson as it ends. Returns whether it is complete, and so is now the calibration.
  /// Throws std::runtime_error.
  bool conclude(const calibration::Lesson& lesson);

  /// Tells the user where the steps will be saved.
  [[nodiscard]] std::string plan() const;
  /// Tells the user what `conclude` has done. It is empty if nothing was changed.
  [[nodiscard]] const std::string& report() const { return report_; }

 private:
  [[nodiscard]] bool is_complete(const calibration::Lesson& lesson) const;

  DraftFile calibration_;
  std::optional<calibration::Draft> working_;
  std::optional<DraftFile> unfinished_;  ///< Absent if the steps go straight to the calibration.
  /// An unfinished lesson that was waiting when a touch-up began. It is put back afterwards.
  std::optional<calibration::Draft> set_aside_;
  std::string saved_json_;
  std::string report_;
};

}  // namespace ajeeb::host
