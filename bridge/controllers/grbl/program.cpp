#include "bridge/controllers/grbl/program.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "calibration/slide.hpp"

namespace ajeeb::controllers::grbl {
namespace {

using calibration::Calibration;
using calibration::Gripper;
using calibration::Point;
using calibration::Pose;
using calibration::Slot;
using calibration::Workspace;
using chess::Piece;
using robot::Place;

std::string_view code_for(const Gripper& gripper, bool on) {
  if (gripper.output == Gripper::Output::spindle) return on ? "M3" : "M5";
  return on ? "M8" : "M9";
}

/// Lifts to the one height for all travel, which clears the bins and the pieces at the highest
/// corner.
Step lift(const Workspace& workspace) {
  const Calibration& calibration = workspace.calibration();
  double height =
      workspace.kinematics() != nullptr ? calibration.range_of(2).first : calibration.rest[2];
  for (const Square corner : {Square::a1, Square::h1, Square::a8, Square::h8}) {
    if (workspace.kinematics() != nullptr)
      height = std::max(height, workspace.hover(calibration.squares[corner])[2]);
  }
  for (const std::optional<Pose>& bin : calibration.bins.values) {
    if (bin) height = std::max(height, (*bin)[2]);
  }
  return {.target = {std::nullopt, std::nullopt, height}};
}

Point point_of(const Workspace& workspace, const Place& place) {
  const Point point = workspace.kinematics()->gripper_at(
      pose_for(workspace, make_piece(chess::Color::white, chess::PieceType::pawn), place));
  return {point.x, point.y};
}

/// The positions of all other pieces. A slot whose contents are in doubt counts as occupied.
std::vector<Point> other_pieces(const Workspace& workspace, const BoardRecord& record,
                                const Transfer& transfer) {
  std::vector<Point> points;
  const auto add = [&](const Place& place) {
    if (place != transfer.from && place != transfer.to)
      points.push_back(point_of(workspace, place));
  };
  for (const Square square : chess::all_squares) {
    if (record.believed[square] != Piece::none) add(square);
  }
  for (const chess::Color side : chess::colors) {
    for (Slot slot{side, 0}; slot.index < workspace.calibration().slots[side].size();
         ++slot.index) {
      if (record.storage.at(slot) != Piece::none) add(slot);
    }
  }
  return points;
}

// The piece trails behind the magnet, so the magnet goes a little beyond the end.
void add_drag(Program& program, const Workspace& workspace, calibration::Drag drag, bool fetches) {
  const Calibration& calibration = workspace.calibration();
  const Point last_leg = drag.back() - drag.at(drag.size() - 2);
  drag.back() = drag.back() + last_leg * (calibration.sizes.lag / distance(last_leg, {}));
  for (const Point& point : drag) {
    program.push_back(straight_to(calibration, workspace.kinematics()->pose_at(point).value()));
    if (&point == &drag.front()) program.push_back({.kind = Step::Kind::grip, .fetches = fetches});
  }
  program.push_back({Step::Kind::release});
}

std::optional<Program> slide_program(const Workspace& workspace, const BoardRecord& record,
                                     const Transfer& transfer) {
  const Calibration& calibration = workspace.calibration();
  const std::optional<calibration::Slide> slide = plan_slide(
      calibration.sizes, point_of(workspace, transfer.from), point_of(workspace, transfer.to),
      other_pieces(workspace, record, transfer), [&](Point point) {
        const Pose pose = workspace.kinematics()->pose_at(point).value();
        const auto is_within = [&](calibration::Joint axis) {
          const auto [least, most] = calibration.range_of(axis);
          return pose[axis] >= least && pose[axis] <= most;
        };
        return is_within(0) && is_within(1);
      });
  if (!slide) return std::nullopt;
  Program program;
  for (const calibration::Drag& aside : slide->aside) add_drag(program, workspace, aside, false);
  add_drag(program, workspace, slide->main, true);
  std::for_each(slide->aside.rbegin(), slide->aside.rend(), [&](const calibration::Drag& aside) {
    add_drag(program, workspace, {aside.back(), aside.front()}, false);
  });
  return program;
}

}  // namespace

// Each line sets the modes that it needs. GRBL answers a dwell once the motion before it has ended.
std::vector<std::string> Step::lines(const Calibration& calibration, int speed_percent) const {
  if (kind == Kind::read_settings) return {"$$"};
  if (kind == Kind::home) return {"$H"};
  if (kind != Kind::move) {
    // GRBL clamps the spindle speed to its maximum, which switches the output fully on.
    const bool needs_speed =
        kind == Kind::grip && calibration.gripper.output == Gripper::Output::spindle;
    return {fmt::format("{}{} G4 P{:.2f}", code_for(calibration.gripper, kind == Kind::grip),
                        needs_speed ? " S100000" : "", seconds(calibration.gripper)),
            "$G"};
  }
  std::string line = "G21 G90 G94 G53 G1";
  for (std::size_t axis = 0; axis < target.size(); ++axis) {
    if (target.at(axis)) line += fmt::format(" {}{:.3f}", "XYZ"[axis], *target.at(axis));
  }
  return {line + fmt::format(" F{:.1f}", calibration.sizes.feed * speed_percent / 100), "G4 P0"};
}

double Step::seconds(const Gripper& gripper) const {
  if (kind == Kind::grip) return gripper.grip_seconds;
  return kind == Kind::release ? gripper.release_seconds : 0;
}

bool Step::ends_at(const Pose& position) const {
  constexpr double coarsest_motor_step = 0.25;
  for (std::size_t axis = 0; axis < target.size(); ++axis) {
    if (std::abs(target.at(axis).value_or(position[axis]) - position[axis]) > coarsest_motor_step)
      return false;
  }
  return true;
}

bool Step::ends_in_modes(std::string_view line, const Gripper& gripper) const {
  return line.starts_with("[GC:") &&
         line.find(fmt::format(" {} ", code_for(gripper, kind == Kind::grip))) !=
             std::string_view::npos;
}

Step straight_to(const Calibration& calibration, const Pose& pose) {
  Step step;
  for (calibration::Joint axis = 0; axis < calibration.joint_count(); ++axis)
    step.target.at(axis) = pose[axis];
  return step;
}

Program visit_program(const Workspace& workspace, const Pose& pose) {
  const Step there = straight_to(workspace.calibration(), pose);
  if (workspace.calibration().slides_pieces()) return {there};
  return {lift(workspace), {.target = {pose[0], pose[1]}}, there};
}

std::optional<Program> transfer_program(const Workspace& workspace, const BoardRecord& record,
                                        const Transfer& transfer) {
  if (workspace.calibration().slides_pieces()) return slide_program(workspace, record, transfer);
  Program program = visit_program(workspace, pose_for(workspace, transfer.piece, transfer.from));
  program.push_back({.kind = Step::Kind::grip, .fetches = true});
  const Program onward = visit_program(workspace, pose_for(workspace, transfer.piece, transfer.to));
  program.insert(program.end(), onward.begin(), onward.end());
  program.insert(program.end(), {{Step::Kind::release}, lift(workspace)});
  return program;
}

}  // namespace ajeeb::controllers::grbl
