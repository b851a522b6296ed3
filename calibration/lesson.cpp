#include "calibration/lesson.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "calibration/check.hpp"
#include "calibration/fit.hpp"
#include "engine/text/errors.hpp"
#include "engine/text/words.hpp"

namespace ajeeb::calibration {
namespace {

using chess::Color;
using chess::Square;

/// Around the edge, and then the centre.
constexpr std::array anchors = {Square::a1, Square::d1, Square::h1, Square::h4, Square::h8,
                                Square::e8, Square::a8, Square::a5, Square::e4};
/// Fifteen men that can be captured, and a spare queen.
constexpr std::size_t slots_for_a_set = 16;

std::vector<TeachStep> syllabus() {
  std::vector<TeachStep> steps = {Part::rest, Part::open_claw, Part::closed_claw};
  steps.insert(steps.end(), anchors.begin(), anchors.end());
  for (int rank = 0; rank < 8; ++rank) {
    for (int step = 0; step < 8; ++step)
      steps.emplace_back(chess::make_square(rank % 2 == 0 ? step : 7 - step, rank));
  }
  steps.insert(steps.end(), {Part::white_bin, Part::black_bin, Part::white_slots, Part::black_slots,
                             Part::spare_queens});
  return steps;
}

constexpr std::array<std::string_view, part_names.size()> part_instructions = {
    "Rest pose: move the claw clear of the board, and high enough to carry a king over a king.",
    "Open claw: open it just enough to pass around the widest piece.",
    "Closed claw: close it until it holds the thinnest piece.",
    "White bin: hold the claw over the bin for White's captured men.",
    "Black bin: hold the claw over the bin for Black's captured men.",
    "",
    "",
    "Spare queens: accept if each side's slot 1 holds one when a game begins; if not, pass over."};

Degrees tidy(Degrees angle) { return std::round(angle * 100) / 100; }

Degrees jogged(std::string_view name, const Servo& servo, Degrees angle, Degrees by) {
  const Degrees after = tidy(angle + by);
  if (!servo.allows(after))
    throw InputError(
        fmt::format("the {} cannot go to {:g}: its range is 0 to {:g}", name, after, servo.range));
  return after;
}

}  // namespace

Lesson::Lesson(Draft draft) : draft_(std::move(draft)), full_pose_{draft_.values.rest} {
  // A square may be too high only because the carrying height is yet to be taught.
  for (const Problem& problem : check(draft_)) {
    if (problem.kind != Problem::Kind::too_high) suspect_ |= problem.squares & draft_.taught();
  }
  fit_in_doubt_ = suspect_.any();
  draft_.doubled = {};
  draft_.lines = {};
  if (can_complete()) complete(draft_);
  turn_to(next_teach_step());
}

bool Lesson::can_complete() const {
  return draft_.taught().count() >= static_cast<int>(anchors.size()) &&
         can_predict_from(draft_.taught());
}

Calibration Lesson::values_in_force() const {
  Calibration values = draft_.values;
  if (teach_step_ == TeachStep(Part::rest)) values.rest.height = full_pose_.pose.height;
  return values;
}

std::string Lesson::instruction() const {
  if (!teach_step_) return "There is nothing more to teach.";
  if (const Part* const part = std::get_if<Part>(&*teach_step_))
    return std::string(text::name_in(part_instructions, *part));
  if (const Slot* const slot = std::get_if<Slot>(&*teach_step_))
    return fmt::format(
        "Put the claw where it grips a piece in {}; or pass over, if there are no more.",
        name_of(*slot));
  const Square square = std::get<Square>(*teach_step_);
  std::string_view remark = draft_.values.unverified.contains(square) ? ", unverified" : "";
  if (suspect_.contains(square)) remark = ", which fails the check";
  return fmt::format("Square {}{}: put the claw where it grips a piece there. {} of 64 are taught.",
                     chess::name_of(square), remark, draft_.taught().count());
}

void Lesson::jog(const PoseJoint& joint, Degrees by) {
  Degrees& angle = full_pose_.pose.*joint.angle;
  angle = jogged(joint.name, draft_.values.*joint.servo, angle, by);
}

void Lesson::jog_claw(Degrees by) {
  full_pose_.claw = jogged("claw", draft_.values.claw, full_pose_.claw, by);
}

void Lesson::toggle_claw() {
  const Calibration& values = draft_.values;
  full_pose_.claw = full_pose_.claw == values.claw_open ? values.claw_closed : values.claw_open;
}

std::string Lesson::accept() {
  if (!teach_step_) throw InputError("there is nothing to accept");
  std::string warning =
      std::visit([this](auto teach_step) { return this->learn(teach_step); }, *teach_step_);
  earlier_.push_back(*teach_step_);
  turn_to(next_teach_step());
  return warning;
}

void Lesson::pass_over() {
  if (!teach_step_) throw InputError("there is nothing to pass over");
  if (const Slot* const slot = std::get_if<Slot>(&*teach_step_))
    draft_.taught_parts.insert(slots_part(slot->side));
  if (teach_step_ == TeachStep(Part::spare_queens)) {
    draft_.values.spare_queens = false;
    draft_.taught_parts.insert(Part::spare_queens);
  }
  passed_over_.push_back(*teach_step_);
  earlier_.push_back(*teach_step_);
  turn_to(next_teach_step());
}

void Lesson::go_back() {
  if (earlier_.empty()) throw InputError("this is the first step");
  turn_to(earlier_.back());
  earlier_.pop_back();
}

void Lesson::go_to(std::string_view name) {
  const std::string words = text::lower(text::Words(name).until(""));
  if (const auto square = chess::parse_square(words)) return turn_to(*square);
  if (const auto slot = parse_slot(words);
      slot && slot->index <= draft_.values.slots[slot->side].size())
    return turn_to(*slot);
  const auto part = text::find_name<Part>(part_names, words);
  if (!part) {
    throw InputError(fmt::format("{} is not a square, a slot, or one of: {}", text::quote(name),
                                 text::join({part_names.begin(), part_names.end()}, ", ")));
  }
  if (part == Part::white_slots || part == Part::black_slots) draft_.taught_parts.erase(*part);
  turn_to(resolve(*part));
}

std::optional<TeachStep> Lesson::next_teach_step() const {
  const Calibration& values = draft_.values;
  const bool has_slots = !values.slots[Color::white].empty() || !values.slots[Color::black].empty();
  for (const TeachStep& teach_step : syllabus()) {
    if (std::find(passed_over_.begin(), passed_over_.end(), teach_step) != passed_over_.end())
      continue;
    if (const Part* const part = std::get_if<Part>(&teach_step)) {
      if (!draft_.taught_parts.contains(*part) && (*part != Part::spare_queens || has_slots))
        return resolve(*part);
    } else if (!(draft_.taught() & ~suspect_).contains(std::get<Square>(teach_step))) {
      return teach_step;
    }
  }
  return std::nullopt;
}

TeachStep Lesson::resolve(Part part) const {
  for (const Color side : chess::colors) {
    if (part == slots_part(side))
      return Slot{side, std::min(draft_.values.slots[side].size(), most_slots_a_side - 1)};
  }
  return part;
}

std::optional<Pose> Lesson::guess(const TeachStep& teach_step) const {
  const Calibration& values = draft_.values;
  if (const Square* const square = std::get_if<Square>(&teach_step)) {
    if (!(draft_.given & ~suspect_).contains(*square)) return std::nullopt;
    Pose pose = values.squares[*square];
    if (fit_in_doubt_ && values.unverified.contains(*square)) pose.height = values.rest.height;
    return pose;
  }
  if (const Slot* const slot = std::get_if<Slot>(&teach_step)) {
    const std::vector<Pose>& row = values.slots[slot->side];
    if (slot->index < row.size()) return row[slot->index];
    return row.empty() ? std::nullopt
                       : std::optional(Pose{row.back().base, row.back().reach, values.rest.height});
  }
  // The reference arm's bins may be anywhere on another arm.
  for (const Color side : chess::colors) {
    if (teach_step == TeachStep(bin_part(side)))
      return draft_.taught_parts.contains(bin_part(side)) ? std::optional(values.bins[side])
                                                          : std::nullopt;
  }
  return values.rest;
}

// With no guess that it can take, the arm only lifts.
void Lesson::turn_to(const std::optional<TeachStep>& teach_step) {
  const Calibration& values = draft_.values;
  teach_step_ = teach_step;
  lift();
  const std::optional<Pose> pose = teach_step_ ? guess(*teach_step_) : values.rest;
  if (pose && range_fault(values, *pose).empty()) full_pose_.pose = *pose;
  full_pose_.claw =
      teach_step_ == TeachStep(Part::closed_claw) ? values.claw_closed : values.claw_open;
}

void Lesson::require_below_carrying_height() const {
  if (full_pose_.pose.height >= draft_.values.rest.height)
    throw InputError("the claw is not below the carrying height; lower it to where it grips");
}

std::string Lesson::learn(Part part) {
  Calibration& values = draft_.values;
  switch (part) {
    case Part::rest: values.rest = full_pose_.pose; break;
    case Part::open_claw: values.claw_open = full_pose_.claw; break;
    case Part::closed_claw: values.claw_closed = full_pose_.claw; break;
    case Part::white_bin: values.bins[Color::white] = full_pose_.pose; break;
    case Part::black_bin: values.bins[Color::black] = full_pose_.pose; break;
    case Part::spare_queens: values.spare_queens = true; break;
    default: break;
  }
  draft_.taught_parts.insert(part);
  return "";
}

std::string Lesson::learn(Square square) {
  require_below_carrying_height();
  draft_.values.squares[square] = full_pose_.pose;
  draft_.given |= chess::Bitboard(square);
  draft_.values.unverified &= ~chess::Bitboard(square);
  suspect_ &= ~chess::Bitboard(square);
  if (!can_complete()) return "";

  complete(draft_);
  std::vector<std::string> warnings;
  for (const Problem& problem : check(draft_)) {
    if ((problem.squares & draft_.taught()).any()) warnings.push_back(problem.text);
  }
  fit_in_doubt_ = !warnings.empty();
  return text::join(warnings, "; ");
}

std::string Lesson::learn(Slot slot) {
  require_below_carrying_height();
  std::vector<Pose>& row = draft_.values.slots[slot.side];
  row.resize(std::max(row.size(), slot.index + 1));
  row[slot.index] = full_pose_.pose;
  if (row.size() >= slots_for_a_set) draft_.taught_parts.insert(slots_part(slot.side));
  return "";
}

}  // namespace ajeeb::calibration
