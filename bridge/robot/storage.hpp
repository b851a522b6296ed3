#pragma once

#include <variant>

#include "bridge/games/game.hpp"
#include "calibration/workspace.hpp"

namespace ajeeb::robot {

using calibration::Slot;
using chess::Piece;
using chess::Square;

/// The bin of the piece's own side. The arm cannot take anything out of it.
struct Bin {
  bool operator==(const Bin&) const = default;
};

/// Where the claw can take a piece.
using Place = std::variant<Square, Slot, Bin>;

/// The pose in which the gripper picks up or releases `piece` at `place`.
[[nodiscard]] calibration::Pose pose_for(const calibration::Workspace& workspace, Piece piece,
                                         const Place& place);

/// "e4", "white slot 3" or "bin".
[[nodiscard]] std::string to_text(const Place& place);
[[nodiscard]] std::optional<Place> parse_place(std::string_view text);

/// What the slots beside the board hold. Only the arm fills them, but a person may take a piece
/// out. A slot that may have been touched is in doubt, and the arm leaves it alone.
class Storage {
 public:
  /// The slots at the start of a game: empty, except for any spare queens (in checkers, kings).
  [[nodiscard]] static Storage fresh(const calibration::Calibration& calibration,
                                     const games::Layout& layout = games::initial_layout());

  /// A letter for each slot as in a FEN, '.' for an empty one and '?' for one in doubt; White's
  /// side, '/', and Black's. Empty if there are no slots.
  [[nodiscard]] std::string text() const;
  [[nodiscard]] static std::optional<Storage> parse(std::string_view text);

  [[nodiscard]] bool has_slots() const { return !text().empty(); }
  /// The piece in the slot. Returns nothing if the slot is in doubt.
  [[nodiscard]] std::optional<Piece> at(Slot slot) const;
  /// These find a slot that holds `piece`, or a free one for it. Both prefer to keep a side's first
  /// slot for a queen, so that the spare queen is back in it after a new game has been set up.
  [[nodiscard]] std::optional<Slot> holding(Piece piece) const;
  [[nodiscard]] std::optional<Slot> room_for(Piece piece) const;

  /// These ignore any place that is not a slot.
  void put(const Place& place, std::optional<Piece> content);
  void doubt(const Place& place) { put(place, std::nullopt); }
  void doubt_holders_of(Piece piece);
  void empty_holders_of(Piece piece);
  void doubt_filled();
  void doubt_all();

  /// Adopts the bins and the numbers of slots of `other`. Any added slot is in doubt.
  void resize_as(const Storage& other);

  bool operator==(const Storage&) const = default;

  chess::ByColor<bool> has_bin{true, true};

 private:
  chess::ByColor<std::vector<std::optional<Piece>>> rows_{};
};

}  // namespace ajeeb::robot
