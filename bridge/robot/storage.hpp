#pragma once

#include "bridge/games/game.hpp"
#include "bridge/robot/place.hpp"

namespace ajeeb::robot {

/// What the slots beside the board hold. Only the arm fills them, but a person may take a piece
/// out. A slot that may have been touched is in doubt, and the arm leaves it alone.
class Storage {
 public:
  /// As a game begins: empty, but for any spare queens, or kings if `layout` is of checkers.
  [[nodiscard]] static Storage fresh(const calibration::Calibration& calibration,
                                     const games::Layout& layout = games::initial_layout());

  /// A letter for each slot as in a FEN, '.' for an empty one and '?' for one in doubt; White's
  /// side, '/', and Black's. Empty if there are no slots.
  [[nodiscard]] std::string text() const;
  [[nodiscard]] static std::optional<Storage> parse(std::string_view text);

  [[nodiscard]] bool has_slots() const { return !text().empty(); }
  /// Nothing if it is in doubt.
  [[nodiscard]] std::optional<Piece> at(Slot slot) const;
  /// Both keep a side's first slot for a queen, so that the spare is there after a new game is set
  /// up.
  [[nodiscard]] std::optional<Slot> holding(Piece piece) const;
  [[nodiscard]] std::optional<Slot> room_for(Piece piece) const;

  /// These pass over a place that is not one of its slots.
  void put(const Place& place, std::optional<Piece> content);
  void doubt(const Place& place) { put(place, std::nullopt); }
  void doubt_holders_of(Piece piece);
  void empty_holders_of(Piece piece);
  void doubt_filled();
  void doubt_all();

  /// Takes on another calibration's bins, and its numbers of slots. Those that are new are in
  /// doubt.
  void resize_as(const Storage& other);

  bool operator==(const Storage&) const = default;

  chess::ByColor<bool> has_bin{true, true};

 private:
  chess::ByColor<std::vector<std::optional<Piece>>> rows_{};
};

}  // namespace ajeeb::robot
