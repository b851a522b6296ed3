#include "calibration/draft.hpp"

#include "engine/text/words.hpp"

namespace ajeeb::calibration {

bool has_part(const Calibration& calibration, Part part) {
  if (part == Part::open_claw || part == Part::closed_claw)
    return !calibration.has_switched_gripper();
  // A magnet that slides pieces is never in the way, and cannot drop a piece into a bin.
  return !calibration.slides_pieces() ||
         (part != Part::rest && part != Part::white_bin && part != Part::black_bin);
}

std::string name_of(const TeachStep& teach_step) {
  if (const Part* const part = std::get_if<Part>(&teach_step))
    return std::string(text::name_in(part_names, *part));
  if (const Slot* const slot = std::get_if<Slot>(&teach_step)) return name_of(*slot);
  return chess::name_of(std::get<chess::Square>(teach_step));
}

chess::Bitboard Draft::usable() const {
  chess::Bitboard squares;
  for (const chess::Square square : given) {
    if (range_fault(values, values.squares[square]).empty()) squares |= chess::Bitboard(square);
  }
  return squares;
}

}  // namespace ajeeb::calibration
