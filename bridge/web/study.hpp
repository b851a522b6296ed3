// A game to step through, and its review, in the form that web/page/review.js reads.
#pragma once

#include <boost/describe.hpp>

#include "bridge/review/review.hpp"
#include "bridge/session/scene.hpp"

namespace ajeeb::web {

struct Study {
  std::string pgn;  ///< The game as PGN or PDN.
  session::View view;
  /// In hidden-value chess, the values that the reader may see: for each position, by square.
  std::vector<std::map<std::string, std::string>> values;
};
BOOST_DESCRIBE_STRUCT(Study, (), (pgn, view, values))

/// From White's point of view. See review::Evaluation.
struct Evaluation {
  int centipawns = 0;
  std::optional<int> mate;
  double expectation = 0;
};
BOOST_DESCRIBE_STRUCT(Evaluation, (), (centipawns, mate, expectation))

struct ReviewedMove {
  Evaluation evaluation;
  std::string mark;  ///< One of review::mark_names. Without a mark, the lists below are empty.
  std::vector<session::Entry> better;
  std::vector<std::string> good;
  std::vector<games::MoveDescription> legal;  ///< In the position before the move.
};
BOOST_DESCRIBE_STRUCT(ReviewedMove, (), (evaluation, mark, better, good, legal))

struct Review {
  Evaluation start;
  std::vector<ReviewedMove> moves;
  std::map<std::string, std::optional<int>> accuracy;  ///< In percent, for "white" and "black".
  std::string pgn;                                     ///< With the review's annotations.
};
BOOST_DESCRIBE_STRUCT(Review, (), (start, moves, accuracy, pgn))

struct ReviewProgress {
  double progress = 0;           ///< From 0 to 1.
  std::optional<Review> review;  ///< Set once it is finished.
};
BOOST_DESCRIBE_STRUCT(ReviewProgress, (), (progress, review))

// These may read the file of opening names, so call them off the main thread.
[[nodiscard]] Study describe_study(const games::Game& game);
[[nodiscard]] Review describe_review(const games::Game& game, const review::Review& review);

}  // namespace ajeeb::web
