#include "calibration/teaching/lesson.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "calibration/fit/fit.hpp"
#include "calibration/reach.hpp"
#include "calibration/teaching/teaching_steps.hpp"
#include "engine/text/errors.hpp"
#include "engine/text/words.hpp"

namespace ajeeb::calibration {
namespace {

using chess::Bitboard;
using chess::Color;
using chess::Square;

bool is_among(const std::vector<TeachStep>& steps, const TeachStep& step) {
  return std::ranges::find(steps, step) != steps.end();
}

double jogged(std::string_view name, std::pair<double, double> range, double value) {
  const double after = std::round(value * 100) / 100;
  if (!(after >= range.first && after <= range.second)) {
    throw InputError(fmt::format("the {} cannot go to {:g}: its range is {:g} to {:g}", name, after,
                                 range.first, range.second));
  }
  return after;
}

}  // namespace

Lesson::Lesson(Draft draft)
    : draft_(std::move(draft)), workspace_(Draft{draft_.values}), full_pose_{draft_.values.rest} {
  if (const std::string fault = size_fault(draft_.values); !fault.empty()) throw InputError(fault);
  for (const Problem& problem : check(draft_)) {
    // A square may be too high only because the carrying height is yet to be taught.
    if (problem.kind == Problem::Kind::too_high && !draft_.taught_parts.contains(Part::rest))
      continue;
    for (const Square square : problem.squares& draft_.taught()) suspects_.emplace_back(square);
    if (problem.step && problem.kind != Problem::Kind::missing) suspects_.push_back(*problem.step);
  }
  draft_.doubled = {};
  draft_.lines = {};
  review();
  turn_to(next_teach_step());
}

bool Lesson::can_complete() const {
  return std::cmp_greater_equal(draft_.taught().count(), anchors_for(draft_.values).size()) &&
         can_fit(draft_.values, draft_.taught());
}

void Lesson::review() {
  if (can_complete()) complete(draft_);
  problems_ = check(draft_);
  fit_in_doubt_ = std::ranges::any_of(
      problems_, [&](const Problem& problem) { return (problem.squares & draft_.taught()).any(); });
  workspace_ = Workspace(can_complete() && !fit_in_doubt_ ? draft_ : Draft{draft_.values});
}

Workspace Lesson::workspace() const {
  if (!draft_.values.is_polar() || teach_step_ != TeachStep(Part::rest)) return workspace_;
  Draft draft{draft_.values};
  draft.values.rest[height_joint] = full_pose_.pose[height_joint];
  return Workspace(draft);
}

bool Lesson::is_suspect(const TeachStep& teach_step) const {
  return is_among(suspects_, teach_step);
}

bool Lesson::is_verifying() const {
  const Square* const square = teach_step_ ? std::get_if<Square>(&*teach_step_) : nullptr;
  return square != nullptr && draft_.values.unverified.contains(*square);
}

bool Lesson::may_trust_fit() const {
  return is_verifying() && draft_.values.unsafe_squares().empty();
}

bool Lesson::is_finished() const {
  return !teach_step_ && problems_.empty() && draft_.values.unsafe_squares().empty();
}

void Lesson::set_axis_limits(const JointLimits& limits) {
  if (limits == draft_.values.limits) return;
  Draft draft = draft_;
  Calibration& values = draft.values;
  values.limits = limits;
  if (!range_fault(values, values.rest).empty()) draft.taught_parts.erase(Part::rest);
  if (!draft.taught_parts.contains(Part::rest)) values.rest = values.neutral_pose();
  *this = Lesson(draft);
}

std::string Lesson::instruction() const {
  if (is_finished()) return "There is nothing more to teach.";
  if (!teach_step_ && problems_.empty()) {
    const Bitboard unsafe = draft_.values.unsafe_squares();
    return fmt::format(
        "The calibration is not finished: the arm cannot play until each square has been checked, "
        "and {} not, such as {}.",
        unsafe.count() == 1 ? "one has" : fmt::format("{} have", unsafe.count()),
        chess::name_of(unsafe.first()));
  }
  if (!teach_step_) return "The calibration is not finished, and the robot cannot play with it.";
  if (is_suspect(*teach_step_))
    return instruction_for(draft_, *teach_step_, ", which fails the check");
  return instruction_for(draft_, *teach_step_, is_verifying() ? ", unverified" : "");
}

void Lesson::jog(Joint joint, double by) {
  const Calibration& values = draft_.values;
  if (joint >= values.joint_count()) throw InputError("this robot has no such joint");
  Pose pose = full_pose_.pose;
  pose[joint] = jogged(values.name_of(joint), values.range_of(joint), pose[joint] + by);
  steer_to(pose);
}

void Lesson::jog(Point by) {
  if (workspace_.kinematics() == nullptr)
    throw InputError("only the joints can be moved until the board is fitted");
  const std::optional<Pose> pose = workspace_.kinematics()->moved(full_pose_.pose, by);
  if (!pose || !range_fault(draft_.values, rounded(*pose, 2)).empty())
    throw InputError("that is out of reach");
  steer_to(rounded(*pose, 2));
}

// An arm that is already beyond a limit may still be steered back.
void Lesson::steer_to(const Pose& pose) {
  const auto [joint, room] = workspace_.tightest_joint_at(pose);
  if (room < std::min(workspace_.tightest_joint_at(full_pose_.pose).room, 0.))
    throw InputError(fmt::format("the {} is at its limit", draft_.values.name_of(joint)));
  full_pose_.pose = pose;
  needs_steering_ = false;
}

void Lesson::jog_claw(Degrees by) {
  if (draft_.values.has_switched_gripper()) throw InputError("the gripper is only on or off");
  full_pose_.claw = jogged("claw", {0, draft_.values.claw.range}, full_pose_.claw + by);
}

void Lesson::toggle_claw() {
  const Calibration& values = draft_.values;
  full_pose_.claw = full_pose_.claw == values.claw_open ? values.claw_closed : values.claw_open;
}

void Lesson::retreat() {
  const Calibration& values = draft_.values;
  const bool knows_way_up =
      values.is_polar() || values.is_gantry() || workspace_.kinematics() != nullptr;
  const Pose pose = rounded(knows_way_up ? workspace_.hover(full_pose_.pose) : values.rest, 2);
  if (std::exchange(full_pose_.pose, pose) != pose) needs_steering_ = true;
}

std::string Lesson::accept() {
  if (!teach_step_) throw InputError("there is nothing to accept");
  const TeachStep accepted = *teach_step_;
  std::visit([this](auto teach_step) { this->learn(teach_step); }, accepted);
  std::erase(suspects_, accepted);
  review();
  earlier_.push_back(accepted);
  turn_to(next_teach_step());

  constexpr std::size_t most_warnings = 3;
  std::vector<std::string> warnings;
  for (const Problem& problem : problems_) {
    const bool is_of_fit =
        std::holds_alternative<Square>(accepted) && can_complete() &&
        (draft_.values.is_polar() ? problem.squares & draft_.taught() : problem.squares).any();
    if ((is_of_fit || problem.step == accepted) && warnings.size() < most_warnings)
      warnings.push_back(problem.text);
  }
  return text::join(warnings, "; ");
}

void Lesson::remove_slots_from(Slot first) {
  Calibration& values = draft_.values;
  std::vector<Pose>& row = values.slots[first.side];
  row.resize(std::min(row.size(), first.index));
  draft_.taught_parts.insert(slots_part(first.side));
  if (std::ranges::all_of(values.slots.values, [](const auto& slots) { return slots.empty(); }))
    values.spare_queens = false;
  const auto is_removed = [&](const TeachStep& step) {
    const Slot* const slot = std::get_if<Slot>(&step);
    return slot != nullptr && slot->side == first.side && slot->index >= first.index;
  };
  std::erase_if(suspects_, is_removed);
  std::erase_if(earlier_, is_removed);
}

void Lesson::pass_over() {
  if (!teach_step_) throw InputError("there is nothing to pass over");
  const TeachStep passed = *teach_step_;
  if (const Slot* const slot = std::get_if<Slot>(&passed)) remove_slots_from(*slot);
  for (const Color side : chess::colors) {
    if (passed == TeachStep(slots_part(side))) remove_slots_from({side, 0});
    if (passed == TeachStep(bin_part(side))) {
      draft_.values.bins[side].reset();
      draft_.taught_parts.insert(bin_part(side));
    }
  }
  if (passed == TeachStep(Part::spare_queens)) {
    draft_.values.spare_queens = false;
    draft_.taught_parts.insert(Part::spare_queens);
  }
  if (!std::holds_alternative<Square>(passed)) review();
  passed_over_.push_back(passed);
  earlier_.push_back(passed);
  turn_to(next_teach_step());
}

void Lesson::trust_fit() {
  if (!is_verifying()) throw InputError("this step is no fitted square");
  if (!may_trust_fit())
    throw InputError("this arm's fitted squares can be far out, so each one must be checked");
  for (const Square square : draft_.values.unverified) passed_over_.emplace_back(square);
  pass_over();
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
  if (!has_part(draft_.values, *part)) throw InputError("this robot has no " + words + " to teach");
  if (part == Part::white_slots || part == Part::black_slots) draft_.taught_parts.erase(*part);
  turn_to(resolve(*part));
}

bool Lesson::is_due(const TeachStep& teach_step) const {
  if (is_among(passed_over_, teach_step)) return false;
  if (is_suspect(teach_step)) return true;
  if (const Square* const square = std::get_if<Square>(&teach_step))
    return !draft_.taught().contains(*square);
  const Part part = std::get<Part>(teach_step);
  const auto& slots = draft_.values.slots;
  return !draft_.taught_parts.contains(part) &&
         (part != Part::spare_queens || !slots[Color::white].empty() ||
          !slots[Color::black].empty());
}

std::optional<TeachStep> Lesson::next_teach_step() const {
  // The claw and the rest pose come first, since the others need them.
  std::vector<TeachStep> steps = syllabus_for(draft_.values);
  const auto first_square = std::ranges::find_if(
      steps, [](const TeachStep& step) { return std::holds_alternative<Square>(step); });
  steps.insert(first_square, suspects_.begin(), suspects_.end());
  for (const TeachStep& teach_step : steps) {
    if (!is_due(teach_step)) continue;
    const Part* const part = std::get_if<Part>(&teach_step);
    return part != nullptr ? resolve(*part) : teach_step;
  }
  return std::nullopt;
}

// A polar arm's model does not hold beyond the board, so each of its slots is taught.
TeachStep Lesson::resolve(Part part) const {
  for (const Color side : chess::colors) {
    if (part == slots_part(side) && draft_.values.is_polar())
      return Slot{side, std::min(draft_.values.slots[side].size(), most_slots_a_side - 1)};
  }
  return part;
}

std::optional<Pose> Lesson::guess(const TeachStep& teach_step) const {
  const Calibration& values = draft_.values;
  // Without kinematics, such an arm would go there in a straight line, along the table. The rest
  // pose is at least high.
  const bool is_at_rest = teach_step == TeachStep(Part::rest) ||
                          teach_step == TeachStep(Part::open_claw) ||
                          teach_step == TeachStep(Part::closed_claw);
  if (!values.is_polar() && !values.is_gantry() && workspace_.kinematics() == nullptr &&
      !is_at_rest)
    return std::nullopt;
  if (is_suspect(teach_step) && teach_step != TeachStep(Part::closed_claw)) return std::nullopt;
  if (const Square* const square = std::get_if<Square>(&teach_step)) {
    if (!draft_.given.contains(*square)) return std::nullopt;
    const Pose& pose = values.squares[*square];
    return fit_in_doubt_ && values.unverified.contains(*square) ? workspace_.hover(pose) : pose;
  }
  if (const Slot* const slot = std::get_if<Slot>(&teach_step)) {
    const std::vector<Pose>& row = values.slots[slot->side];
    if (slot->index < row.size()) return row[slot->index];
    return row.empty() ? std::nullopt : std::optional(workspace_.hover(row.back()));
  }
  // The reference arm's bins may be anywhere on another arm.
  for (const Color side : chess::colors) {
    if (teach_step == TeachStep(bin_part(side)))
      return draft_.taught_parts.contains(bin_part(side)) ? values.bins[side] : std::nullopt;
  }
  return values.rest;
}

// With no guess that it can take, the robot only lifts, if it knows how.
void Lesson::turn_to(const std::optional<TeachStep>& teach_step) {
  const Calibration& values = draft_.values;
  teach_step_ = teach_step;
  full_pose_.pose = rounded(workspace_.hover(full_pose_.pose), 2);
  const std::optional<Pose> pose = teach_step_ ? guess(*teach_step_) : values.rest;
  const bool can_go_there = pose && workspace_.pose_fault(*pose).empty();
  if (can_go_there) full_pose_.pose = *pose;
  needs_steering_ = !can_go_there;
  full_pose_.claw =
      teach_step_ == TeachStep(Part::closed_claw) ? values.claw_closed : values.claw_open;
}

void Lesson::require_below_carrying_height() const {
  const Calibration& values = draft_.values;
  if (values.is_polar() && full_pose_.pose[height_joint] >= values.rest[height_joint])
    throw InputError("the claw is not below the carrying height; lower it to where it grips");
}

// Otherwise a second press of Accept would teach the place of one step for the next as well.
void Lesson::require_steered() const {
  if (needs_steering_)
    throw InputError("steer the robot to this place first; it has not been moved there yet");
}

void Lesson::learn(Part part) {
  Calibration& values = draft_.values;
  if (part == Part::white_bin || part == Part::black_bin) require_steered();
  switch (part) {
    case Part::rest: values.rest = full_pose_.pose; break;
    case Part::open_claw: values.claw_open = full_pose_.claw; break;
    case Part::closed_claw: values.claw_closed = full_pose_.claw; break;
    case Part::white_bin: values.bins[Color::white] = full_pose_.pose; break;
    case Part::black_bin: values.bins[Color::black] = full_pose_.pose; break;
    case Part::spare_queens: values.spare_queens = true; break;
    default:
      if (workspace_.kinematics() == nullptr)
        throw InputError("the squares must be taught first, and pass the check");
      const Color side = part == Part::white_slots ? Color::white : Color::black;
      std::vector<Pose> slots = lay_out_slots(workspace_, side);
      if (slots.empty()) throw InputError("the robot does not reach beside the board there");
      values.slots[side] = std::move(slots);
  }
  draft_.taught_parts.insert(part);
}

void Lesson::learn(Square square) {
  require_below_carrying_height();
  require_steered();
  draft_.values.squares[square] = full_pose_.pose;
  draft_.given |= Bitboard(square);
  draft_.values.unverified &= ~Bitboard(square);
}

void Lesson::learn(Slot slot) {
  require_below_carrying_height();
  require_steered();
  std::vector<Pose>& row = draft_.values.slots[slot.side];
  row.resize(std::max(row.size(), slot.index + 1));
  row[slot.index] = full_pose_.pose;
  if (row.size() >= slots_for_a_set) draft_.taught_parts.insert(slots_part(slot.side));
}

}  // namespace ajeeb::calibration
