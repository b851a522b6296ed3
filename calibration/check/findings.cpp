#include "calibration/check/findings.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace ajeeb::calibration {

std::vector<TaughtPlace> Findings::squares() const {
  std::vector<TaughtPlace> places;
  for (const chess::Square square : draft_.given)
    places.push_back({square, draft_.values.squares[square]});
  return places;
}

std::vector<TaughtPlace> Findings::slots() const {
  std::vector<TaughtPlace> places;
  for (const chess::Color side : chess::colors) {
    for (std::size_t index = 0; index < draft_.values.slots[side].size(); ++index)
      places.push_back({Slot{side, index}, draft_.values.slots[side][index]});
  }
  return places;
}

std::vector<TaughtPlace> Findings::bins() const {
  std::vector<TaughtPlace> places;
  for (const chess::Color side : chess::colors) {
    if (const auto& bin = draft_.values.bins[side]) places.push_back({bin_part(side), *bin});
  }
  return places;
}

void Findings::note(Problem::Kind kind, const TeachStep& step, const std::string& fault) {
  if (fault.empty()) return;
  if (const auto* const square = std::get_if<chess::Square>(&step))
    return note(kind, chess::Bitboard(*square), fault);
  problems_.push_back({kind, {}, name_of(step) + ": " + fault, step});
}

void Findings::note(Problem::Kind kind, chess::Bitboard squares, const std::string& fault) {
  if (squares.empty()) return;
  const int line = squares.count() == 1 ? draft_.lines[squares.first()] : 0;
  const std::string where = line > 0 ? fmt::format("line {}: ", line) : "";
  problems_.push_back({kind, squares, where + names_of(squares) + ": " + fault});
}

void Findings::note_missing(chess::Bitboard squares) {
  if (squares.empty()) return;
  problems_.push_back(
      {Problem::Kind::missing, squares,
       fmt::format("there are no {} for {}", draft_.values.has_servos() ? "angles" : "coordinates",
                   names_of(squares))});
}

void Findings::check_apart(const std::function<bool(const Pose&, const Pose&)>& is_same_place,
                           const std::function<bool(const Pose&)>& is_over_board) {
  std::vector<TaughtPlace> taken = squares();
  const auto check_place = [&](const TaughtPlace& place) {
    const auto other = std::ranges::find_if(
        taken, [&](const TaughtPlace& earlier) { return is_same_place(place.pose, earlier.pose); });
    if (other != taken.end()) {
      note(Problem::Kind::other, place.step, "it is in the same place as " + name_of(other->step));
    } else if (is_over_board(place.pose)) {
      note(Problem::Kind::other, place.step, "it is over the board");
    }
  };
  for (const TaughtPlace& slot : slots()) {
    check_place(slot);
    taken.push_back(slot);
  }
  // Both sides may share one bin.
  for (const TaughtPlace& bin : bins()) check_place(bin);
}

}  // namespace ajeeb::calibration
