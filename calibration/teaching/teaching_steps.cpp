#include "calibration/teaching/teaching_steps.hpp"

#include <fmt/core.h>

#include "engine/text/words.hpp"

namespace ajeeb::calibration {
namespace {

using chess::Square;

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
          "Rest pose: move the {} clear of the board, and high enough to carry a king over a king.",
          gripper);
    case Part::open_claw: return "Open claw: open it just enough to pass around the widest piece.";
    case Part::closed_claw: return "Closed claw: close it until it holds the thinnest piece.";
    case Part::white_bin:
    case Part::black_bin:
      return fmt::format(
          "{0} bin: hold the {1} over the bin for {0}'s captured men; or pass over, if there is "
          "none.",
          side, gripper);
    case Part::white_slots:
    case Part::black_slots:
      return fmt::format(
          "{0} slots: accept if the table around the board is clear and level with it. {0}'s "
          "captured "
          "men will stand beside the {1}-file, as far as the robot reaches. If not, pass over.",
          side, is_whites ? 'h' : 'a');
    default:
      return "Spare queens: accept if each side's slot 1 holds one when a game begins; if not, "
             "pass over.";
  }
}

/// A warning for a step that passing over would undo; otherwise empty.
std::string_view removal_warning(const Draft& draft, const TeachStep& teach_step) {
  const Calibration& values = draft.values;
  if (const Slot* const slot = std::get_if<Slot>(&teach_step);
      slot != nullptr && slot->index < values.slots[slot->side].size())
    return " Passing over removes this slot and all those after it.";
  for (const chess::Color side : chess::colors) {
    if (teach_step == TeachStep(slots_part(side)) && !values.slots[side].empty())
      return " Passing over removes the slots that were accepted before.";
    if (teach_step == TeachStep(bin_part(side)) && values.bins[side] &&
        draft.taught_parts.contains(bin_part(side)))
      return " Passing over removes the bin that was accepted before.";
  }
  return "";
}

}  // namespace

std::vector<Square> anchors_for(const Calibration& calibration) {
  if (calibration.is_gantry()) return {Square::a1, Square::h1, Square::a8};
  // Around the edge, and then the centre.
  return {Square::a1, Square::d1, Square::h1, Square::h4, Square::h8,
          Square::e8, Square::a8, Square::a5, Square::e4};
}

bool has_part(const Calibration& calibration, Part part) {
  if (part == Part::open_claw || part == Part::closed_claw)
    return !calibration.has_switched_gripper();
  return calibration.mechanism != Mechanism::under_board ||
         (part != Part::rest && part != Part::white_bin && part != Part::black_bin);
}

std::vector<TeachStep> syllabus_for(const Calibration& calibration) {
  std::vector<TeachStep> steps;
  const auto add = [&](std::initializer_list<Part> parts) {
    for (const Part part : parts) {
      if (has_part(calibration, part)) steps.emplace_back(part);
    }
  };
  if (!calibration.is_gantry()) add({Part::rest, Part::open_claw, Part::closed_claw});
  for (const Square square : anchors_for(calibration)) steps.emplace_back(square);
  for (int rank = 0; rank < 8 && !calibration.is_gantry(); ++rank) {
    for (int step = 0; step < 8; ++step)
      steps.emplace_back(chess::make_square(rank % 2 == 0 ? step : 7 - step, rank));
  }
  add({Part::white_bin, Part::black_bin, Part::white_slots, Part::black_slots, Part::spare_queens});
  return steps;
}

std::string instruction_for(const Draft& draft, const TeachStep& teach_step,
                            std::string_view remark) {
  const Calibration& values = draft.values;
  if (const Part* const part = std::get_if<Part>(&teach_step))
    return part_instruction(values, *part).append(removal_warning(draft, teach_step));
  const std::string act =
      values.mechanism == Mechanism::under_board
          ? "bring the magnet under the middle of it"
          : fmt::format("put the {} where it grips a piece there", gripper_name(values));
  if (std::holds_alternative<Slot>(teach_step))
    return fmt::format("For {}{}, {}; or pass over, if there are no more.{}", name_of(teach_step),
                       remark, act, removal_warning(draft, teach_step));
  return fmt::format("Square {}{}: {}. {} of {} are taught.", name_of(teach_step), remark, act,
                     draft.taught().count(),
                     values.is_gantry() ? std::max(draft.taught().count(), 3) : 64);
}

std::string name_of(const TeachStep& teach_step) {
  if (const Part* const part = std::get_if<Part>(&teach_step))
    return std::string(text::name_in(part_names, *part));
  if (const Slot* const slot = std::get_if<Slot>(&teach_step)) return name_of(*slot);
  return chess::name_of(std::get<Square>(teach_step));
}

}  // namespace ajeeb::calibration
