// Turns a transfer of a piece into the steps that a gantry takes.
#pragma once

#include "bridge/robot/board_record.hpp"

namespace ajeeb::controllers::grbl {

using chess::Square;
using robot::BoardRecord;
using robot::Transfer;

/// One step of a program. Repeating a step is harmless, and GRBL can be asked whether it is done.
struct Step {
  enum class Kind : std::uint8_t { read_settings, home, move, grip, release };

  Kind kind = Kind::move;
  /// The target of a move, in machine coordinates. An axis without a value stays where it is.
  std::array<std::optional<double>, 3> target{};
  bool fetches = false;  ///< This step picks up the piece that is being transferred.

  /// The lines for GRBL. Each is sent once the previous one has been answered.
  [[nodiscard]] std::vector<std::string> lines(const calibration::Calibration& calibration,
                                               int speed_percent) const;
  /// How long GRBL dwells during this step.
  [[nodiscard]] double seconds(const calibration::Gripper& gripper) const;
  [[nodiscard]] bool ends_at(const calibration::Pose& position) const;
  /// Whether `line` is an answer to `$G` that shows the gripper as this step should leave it.
  [[nodiscard]] bool ends_in_modes(std::string_view line,
                                   const calibration::Gripper& gripper) const;
};
using Program = std::deque<Step>;

[[nodiscard]] Step straight_to(const calibration::Calibration& calibration,
                               const calibration::Pose& pose);
/// Lifts, travels and lowers.
[[nodiscard]] Program visit_program(const calibration::Workspace& workspace,
                                    const calibration::Pose& pose);
/// Returns nothing if there is no room to slide the piece past the others.
[[nodiscard]] std::optional<Program> transfer_program(const calibration::Workspace& workspace,
                                                      const BoardRecord& record,
                                                      const Transfer& transfer);

}  // namespace ajeeb::controllers::grbl
