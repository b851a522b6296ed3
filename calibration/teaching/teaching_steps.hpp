// What each kind of robot is taught, in which order, and in which words.
#pragma once

#include "calibration/draft.hpp"

namespace ajeeb::calibration {

/// The squares from which the others are fitted.
[[nodiscard]] std::vector<chess::Square> anchors_for(const Calibration& calibration);
/// A square may come twice.
[[nodiscard]] std::vector<TeachStep> syllabus_for(const Calibration& calibration);
/// Whether the robot has such a thing.
[[nodiscard]] bool has_part(const Calibration& calibration, Part part);

/// `remark` follows a square's or a slot's name.
[[nodiscard]] std::string instruction_for(const Draft& draft, const TeachStep& teach_step,
                                          std::string_view remark);
/// As `Lesson::go_to` takes it.
[[nodiscard]] std::string name_of(const TeachStep& teach_step);

}  // namespace ajeeb::calibration
