#pragma once

#include "engine/chess/fen.hpp"
#include "engine/chess/game.hpp"
#include "engine/hidden/field.hpp"

namespace ajeeb::hidden {

enum class FailedCapture : std::uint8_t { attacker_falls, refused };
inline constexpr std::array<std::string_view, 2> failed_capture_names = {"attacker-falls",
                                                                         "refused"};

/// A move that a player chose, and how it went.
struct Attempt {
  Move move = Move::none();
  bool failed = false;
  std::optional<Duel> duel;
};

/// "e4d5", and "e4d5?" for a failure.
[[nodiscard]] std::string to_uci(const Attempt& attempt, chess::Castling castling);

struct Result {
  std::optional<Color> winner;
  std::string_view cause;
};

/// All of a game of hidden-value chess that both players see. It holds no values.
class Game {
 public:
  Game(const chess::Position& start, FailedCapture rule)
      : start_(start), rule_(rule), field_(start), orthodox_(start) {}

  [[nodiscard]] const chess::Position& start() const { return start_; }
  [[nodiscard]] FailedCapture rule() const { return rule_; }
  [[nodiscard]] const Field& field() const { return field_; }
  [[nodiscard]] const chess::Position& position() const { return field_.position(); }
  [[nodiscard]] const std::vector<Attempt>& attempts() const { return attempts_; }
  /// The game since the last fall, before which no position can repeat.
  [[nodiscard]] const chess::Game& orthodox() const { return orthodox_; }

  /// The legal moves of chess, except any that were refused on this turn. There are none once a
  /// king is exposed.
  [[nodiscard]] std::vector<Move> legal_moves() const;
  /// A draw that could be claimed counts as a result.
  [[nodiscard]] std::optional<Result> result() const;

  /// `move` must be legal in chess. Throws InputError if it is not on offer, or cannot fail and is
  /// said to.
  void play(Move move, bool failed);
  /// Decides from both sides' `values` whether the move fails, and plays it.
  void play(Move move, const Values& values);

 private:
  chess::Position start_;
  FailedCapture rule_;
  Field field_;
  chess::Game orthodox_;
  std::vector<Attempt> attempts_;
  std::vector<Move> barred_;
};

}  // namespace ajeeb::hidden
