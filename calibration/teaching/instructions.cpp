#include "calibration/teaching/instructions.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "calibration/mechanism.hpp"
#include "engine/text/words.hpp"

namespace ajeeb::calibration {
namespace {

std::string_view gripper_name(const Calibration& values) {
  return values.gripper.kind == Gripper::Kind::suction
             ? "cup"
             : text::name_in(Gripper::kind_names, values.gripper.kind);
}

std::string part_instruction(const Calibration& values, Part part) {
  const std::string_view gripper = gripper_name(values);
  const bool is_whites = part == Part::white_bin || part == Part::white_slots;
  const std::string_view side = is_whites ? "White" : "Black";
  switch (part) {
    case Part::rest:
      return fmt::format(
          "Rest pose: move the {} clear of the board, and high enough to carry one king over "
          "another.",
          gripper);
    case Part::open_claw: return "Open claw: open it just enough to pass around the widest piece.";
    case Part::closed_claw: return "Closed claw: close it until it holds the thinnest piece.";
    case Part::white_bin:
    case Part::black_bin:
      return fmt::format(
          "{0} bin: hold the {1} over the bin for {0}'s captured pieces. If there is no bin, skip "
          "this step.",
          side, gripper);
    case Part::white_slots:
    case Part::black_slots:
      return fmt::format(
          "{0} slots: {0}'s captured pieces will stand beside the {1}-file, as far out as the "
          "robot reaches. Accept if the surface around the board is clear and level with it. If "
          "not, skip this step.",
          side, is_whites ? 'h' : 'a');
    default:
      return "Spare queens: accept if each side's slot 1 will hold a queen when a game begins. If "
             "not, skip this step.";
  }
}

/// Empty, unless skipping the step would remove something that was taught.
std::string_view removal_warning(const Draft& draft, const TeachStep& teach_step) {
  const Calibration& values = draft.values;
  if (const Slot* const slot = std::get_if<Slot>(&teach_step);
      slot != nullptr && slot->index < values.slots[slot->side].size())
    return " Skipping this step removes this slot and all those after it.";
  for (const chess::Color side : chess::colors) {
    if (teach_step == TeachStep(slots_part(side)) && !values.slots[side].empty())
      return " Skipping this step removes the slots that were accepted before.";
    if (teach_step == TeachStep(bin_part(side)) && values.bins[side] &&
        draft.taught_parts.contains(bin_part(side)))
      return " Skipping this step removes the bin that was accepted before.";
  }
  return "";
}

}  // namespace

std::string instruction_for(const Draft& draft, const TeachStep& teach_step,
                            std::string_view remark) {
  const Calibration& values = draft.values;
  if (const Part* const part = std::get_if<Part>(&teach_step))
    return part_instruction(values, *part).append(removal_warning(draft, teach_step));
  const std::string act =
      values.slides_pieces()
          ? "bring the magnet under the middle of it"
          : fmt::format("put the {} where it grips a piece there", gripper_name(values));
  if (std::holds_alternative<Slot>(teach_step))
    return fmt::format("For {}{}, {}. If there are no more slots, skip this step.{}",
                       name_of(teach_step), remark, act, removal_warning(draft, teach_step));
  const int taught = draft.taught().count();
  const Mechanism& mechanism = *values.mechanism;
  const int to_teach = mechanism.fit_trust == FitTrust::exact
                           ? std::max(taught, static_cast<int>(mechanism.anchors.squares.size()))
                           : 64;
  return fmt::format("Square {}{}: {}. {} of {} are taught.", name_of(teach_step), remark, act,
                     taught, to_teach);
}

}  // namespace ajeeb::calibration
