#include "bridge/host/lesson_file.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "bridge/platform/files.hpp"
#include "calibration/file/reader.hpp"
#include "calibration/file/writer.hpp"
#include "engine/text/errors.hpp"
#include "engine/text/words.hpp"

namespace ajeeb::host {
namespace {

std::optional<calibration::Draft> draft_if_readable(const std::filesystem::path& file) {
  std::error_code ignored;
  if (!std::filesystem::is_regular_file(file, ignored)) return std::nullopt;
  try {
    return calibration::load_draft(file.string());
  } catch (const InputError&) {
    return std::nullopt;
  }
}

/// Where an unfinished lesson is kept beside a calibration: "arm.unfinished.json" for "arm.json".
std::filesystem::path unfinished_lesson_path(const std::filesystem::path& calibration) {
  std::filesystem::path path = DraftFile(calibration).path();
  return path.replace_extension(".unfinished" + path.extension().string());
}

}  // namespace

void DraftFile::save(const calibration::Draft& draft) {
  const std::filesystem::file_status earlier = std::filesystem::status(path_);
  if (exists(earlier) && !is_regular_file(earlier))
    throw InputError("cannot write " + path_.string() + ": it is not an ordinary file");
  std::error_code ignored;
  const bool needs_copy = !saved_ && exists(earlier) && !is_empty(path_);
  if (needs_copy) copy_ = platform::keep_copy(path_);
  try {
    platform::replace_file(path_, to_json(draft), platform::Durability::survives_power_cut);
  } catch (const std::runtime_error&) {
    // The earlier file is still in its place, so the copy is not needed.
    if (needs_copy) remove(std::exchange(copy_, {}), ignored);
    throw;
  }
  if (exists(earlier)) permissions(path_, earlier.permissions(), ignored);
  saved_ = true;
}

std::string DraftFile::report() const {
  if (!saved_) return "";
  return text::one_line("The calibration is in " + path_.string() +
                        (copy_.empty() ? "" : ", and the earlier file in " + copy_.string()) + ".");
}

std::filesystem::path lesson_source(const std::filesystem::path& calibration) {
  const std::filesystem::path unfinished = unfinished_lesson_path(calibration);
  std::error_code ignored;
  return std::filesystem::exists(unfinished, ignored) ? unfinished : calibration;
}

std::optional<calibration::Draft> working_calibration(const std::filesystem::path& file) {
  std::optional<calibration::Draft> draft = draft_if_readable(file);
  if (draft && !check(*draft).empty()) draft.reset();
  return draft;
}

LessonFile::LessonFile(const std::filesystem::path& calibration, const calibration::Draft& start)
    : calibration_(calibration),
      working_(working_calibration(calibration)),
      saved_json_(to_json(start)) {
  if (working_ || lesson_source(calibration) != calibration)
    unfinished_.emplace(unfinished_lesson_path(calibration));
  if (!working_ || to_json(*working_) != saved_json_) return;
  set_aside_ = draft_if_readable(unfinished_lesson_path(calibration));
  if (set_aside_ && to_json(*set_aside_) == saved_json_) set_aside_.reset();
}

void LessonFile::save(const calibration::Draft& draft) {
  const std::string json = to_json(draft);
  if (json == saved_json_) return;
  (unfinished_ ? *unfinished_ : calibration_).save(draft);
  saved_json_ = json;
}

// A touch-up may skip the steps that the working calibration also skipped.
bool LessonFile::is_complete(const calibration::Lesson& lesson) const {
  const calibration::Draft& draft = lesson.draft();
  return lesson.is_finished() ||
         (working_ && lesson.problems().empty() &&
          draft.values.mechanism == working_->values.mechanism &&
          (working_->taught() & ~draft.taught()).empty() &&
          std::ranges::includes(draft.taught_parts, working_->taught_parts));
}

bool LessonFile::conclude(const calibration::Lesson& lesson) {
  save(lesson.draft());
  const bool complete = is_complete(lesson);
  // If this lesson has saved nothing, the file may hold another one.
  const auto kept = unfinished_ ? draft_if_readable(unfinished_->path()) : std::nullopt;
  const bool is_kept_aside = kept && to_json(*kept) == saved_json_;
  if (is_kept_aside && set_aside_) {
    if (complete) calibration_.save(lesson.draft());
    unfinished_->save(*set_aside_);
    report_ = complete
                  ? calibration_.report()
                  : text::one_line("The touch-up does not pass the check, so the calibration in " +
                                   calibration_.path().string() + " is unchanged.");
    return complete;
  }
  if (is_kept_aside && !complete) {
    report_ = text::one_line(fmt::format(
        "The lesson is not finished, so the calibration in {} is unchanged. The lesson is kept in "
        "{}, and you can continue it later.",
        calibration_.path().string(), unfinished_->path().string()));
    return false;
  }
  if (is_kept_aside) {
    calibration_.save(lesson.draft());
    std::filesystem::remove(unfinished_->path());
  }
  report_ = calibration_.report();
  if (!complete && !report_.empty())
    report_ += " It is not finished, and you can continue it later.";
  return complete;
}

std::string LessonFile::plan() const {
  const std::string calibration = calibration_.path().string();
  if (!unfinished_) return text::one_line("Each step is saved to " + calibration + ".");
  return text::one_line(fmt::format(
      "Each step is saved to {}. That replaces {} when you leave, if it is complete and passes the "
      "check.",
      unfinished_->path().string(), calibration));
}

}  // namespace ajeeb::host
