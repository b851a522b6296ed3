#pragma once

#include <cstdint>

#include "engine/search/ordering/checking_squares.hpp"
#include "engine/search/ordering/threats.hpp"
#include "engine/search/score.hpp"

namespace ajeeb::search {

/// A table with an entry for each piece and the square that it moves to.
template <class T>
using ByDestination = chess::ByPiece<chess::BySquare<T>>;
using ContinuationTable = ByDestination<std::int16_t>;

/// A move as the history tables see it.
struct PlayedMove {
  chess::Move move = chess::Move::none();  ///< None for a null move.
  chess::Piece piece{};
  bool quiet = false;
};

/// What the search keeps about one ply of the line that it is in.
struct Frame {
  Score evaluation = no_score;                 ///< Corrected; none in check.
  std::array<std::int16_t*, 5> corrections{};  ///< Its entries in the correction history.
  Threats threats;
  CheckingSquares checks;
  bool hunts_mate = false;  ///< Checks then come first, even if they lose the piece.
  chess::Move killer = chess::Move::none();
  int cutoffs = 0;  ///< How many nodes at this ply have failed high, below one grandparent.

  PlayedMove played;
  int reduction = 0;                          ///< The plies by which that move's search is reduced.
  ContinuationTable* continuation = nullptr;  ///< The history of the moves that follow it.

  /// Finds what the ordering and pruning of the position's moves need.
  void survey(const chess::Position& position) {
    threats = Threats(position);
    checks = CheckingSquares(position);
  }

  [[nodiscard]] Frame& earlier(int plies) { return *(this - plies); }
  [[nodiscard]] const Frame& earlier(int plies) const { return *(this - plies); }
  [[nodiscard]] Frame& later(int plies) { return *(this + plies); }
  [[nodiscard]] const Frame& later(int plies) const { return *(this + plies); }
};

/// The search stack. It has spare frames at both ends, so that every ply can look at its
/// neighbours.
class Stack {
 public:
  /// `before_root` stands for the moves that led to the root.
  explicit Stack(ContinuationTable& before_root) {
    for (Frame& frame : frames_) frame.continuation = &before_root;
  }

  Frame& operator[](int ply) { return *(frames_.begin() + frames_before + ply); }

 private:
  static constexpr int frames_before = 5;
  static constexpr int frames_after = 3;

  std::array<Frame, frames_before + max_ply + frames_after> frames_;
};

}  // namespace ajeeb::search
