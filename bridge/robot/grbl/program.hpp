// From places and pieces to the steps that a gantry takes.
#pragma once

#include "bridge/robot/board_record.hpp"

namespace ajeeb::robot::grbl {

/// Each may be done twice with no harm, and GRBL can be asked whether it has been.
struct Step {
  enum class Kind : std::uint8_t { read_settings, home, move, grip, release };

  Kind kind = Kind::move;
  /// Of a move, in machine coordinates. An axis with none stays where it is.
  std::array<std::optional<double>, 3> target{};
  bool fetches = false;  ///< It takes hold of the piece of the transfer.

  /// They are sent in turn, each once the one before is answered.
  [[nodiscard]] std::vector<std::string> lines(const calibration::Calibration& calibration,
                                               int speed_percent) const;
  /// How long GRBL may stand still over it.
  [[nodiscard]] double seconds(const calibration::Gripper& gripper) const;
  [[nodiscard]] bool ends_at(const calibration::Pose& position) const;
  /// Whether that answer to `$G` has the gripper as this leaves it.
  [[nodiscard]] bool ends_in_modes(std::string_view line,
                                   const calibration::Gripper& gripper) const;
};
using Program = std::deque<Step>;

[[nodiscard]] Step straight_to(const calibration::Calibration& calibration,
                               const calibration::Pose& pose);
/// Up, across and down.
[[nodiscard]] Program visit_program(const calibration::Workspace& workspace,
                                    const calibration::Pose& pose);
/// Nothing if the piece cannot be slid past those that the record has.
[[nodiscard]] std::optional<Program> transfer_program(const calibration::Workspace& workspace,
                                                      const BoardRecord& record,
                                                      const Transfer& transfer);

}  // namespace ajeeb::robot::grbl
