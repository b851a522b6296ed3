#pragma once

#include <optional>

#include "engine/search/ordering/history.hpp"
#include "engine/search/ordering/move_queue.hpp"
#include "engine/search/transposition_table.hpp"

namespace ajeeb::search {

/// Starts to load the TT's bucket for the position after a move. A probe otherwise waits for memory
/// longer than a node takes, so the picker does this well before it gives the move.
struct Prefetcher {
  const TranspositionTable& table;
  chess::Key salt;

  void operator()(const chess::Position& position, chess::Move move) const {
    if (position.board().occupied().contains(move.from()))
      table.prefetch(position.likely_key_after(move) ^ salt);
  }
};

/// Staged move generation and ordering: the TT move, captures and promotions that pass SEE, the
/// killer, quiet moves by history, and then the bad captures. A stage's moves are generated only
/// when it is reached.
class MovePicker {
 public:
  enum class Scope : std::uint8_t { all, good_tactical };

  /// `tt_move` need not be legal. A capture is good if it gains `see_threshold`, and with no
  /// threshold all are.
  MovePicker(const chess::Position& position, Scope scope, chess::Move tt_move,
             MoveHistory& history, const Frame& frame, std::optional<Score> see_threshold,
             Prefetcher prefetch);

  /// Returns `Move::none()` at the end.
  [[nodiscard]] chess::Move next();
  void skip_quiets() { wants_quiets_ = false; }
  /// Whether the last move is a capture that has already passed SEE.
  [[nodiscard]] bool gave_good_tactical() const { return stage_ == Stage::tactical; }

 private:
  enum class Stage : std::uint8_t {
    tt_move,
    list_tactical,
    tactical,
    list_quiets,
    quiet,
    bad_tactical
  };

  [[nodiscard]] bool is_wanted_tt_move() const;
  [[nodiscard]] bool is_good_tactical(chess::Move move) const;
  void list_tactical();
  void list_quiets();
  void choose_next_quiet();

  const chess::Position& position_;
  MoveHistory& history_;
  const Frame& frame_;
  chess::Move tt_move_;
  chess::Move killer_ = chess::Move::none();  ///< Set once it has been given.
  std::optional<Score> see_threshold_;
  Prefetcher prefetch_;
  Scope scope_;
  bool wants_quiets_ = true;
  Stage stage_ = Stage::tt_move;

  MoveQueue queue_;
  chess::Move next_quiet_ = chess::Move::none();  ///< It is chosen a turn early, to be prefetched.
  chess::MoveList bad_tactical_;
  std::size_t bad_given_ = 0;
};

}  // namespace ajeeb::search
