#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/chess/types.hpp"

namespace ajeeb::table {

using Side = chess::Color;
/// What stands on each square of a board.
using Layout = chess::Placement;

[[nodiscard]] Layout initial_layout();
/// The first field of a FEN, with at most the 32 men of a set. Throws InputError.
[[nodiscard]] Layout parse_layout(std::string_view field);

/// A game as text, from which `make_game` builds it again.
struct GameRecord {
  std::string kind = "chess";
  std::string start;               ///< A FEN; empty for the usual start.
  std::vector<std::string> moves;  ///< As UCI writes them.

  bool operator==(const GameRecord&) const = default;
};

/// A position, as far as a board can show it.
struct Snapshot {
  Layout layout;
  Side to_move;

  bool operator==(const Snapshot&) const = default;
};

/// The rules and history of one game. Seats and mirrors know a game only through this.
class Game {
 public:
  virtual ~Game() = default;
  [[nodiscard]] virtual std::unique_ptr<Game> clone() const = 0;

  [[nodiscard]] virtual std::size_t plies() const = 0;
  /// The position after `ply` plies.
  [[nodiscard]] virtual Snapshot snapshot(std::size_t ply) const = 0;
  [[nodiscard]] Snapshot now() const { return snapshot(plies()); }
  [[nodiscard]] virtual std::string fen() const = 0;
  [[nodiscard]] virtual GameRecord record() const = 0;
  /// The latest move as people write it, with its number: "12... Nxe5".
  [[nodiscard]] virtual std::string last_move() const = 0;
  /// In words, if the game is over or a draw can be claimed.
  [[nodiscard]] virtual std::optional<std::string> result() const = 0;

  [[nodiscard]] virtual std::vector<std::string> legal_moves() const = 0;
  /// Takes any of the game's notations. Throws InputError, and is then unchanged.
  virtual void play(std::string_view move) = 0;
  virtual void undo() = 0;
};

/// Throws InputError.
[[nodiscard]] std::unique_ptr<Game> make_game(const GameRecord& record);

}  // namespace ajeeb::table
