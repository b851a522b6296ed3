// What an engine thinks of each move of a game. The manual describes the method.
#pragma once

#include "bridge/review/analyst.hpp"

namespace ajeeb::review {

struct ReviewedMove {
  games::Side side = games::Side::white;
  Evaluation evaluation;  ///< Of the position after the move, for White.
  double loss = 0;        ///< How much of the mover's expected score the move gives away.
  Mark mark = Mark::none;
  // The rest is set only for a move with a mark.
  int number = 0;          ///< As on the score sheet.
  std::string fen_before;  ///< The position that `better_line` starts from.
  std::vector<std::string> better_line;
  std::vector<std::string> good_moves;  ///< The moves that would not have been marked.
};

struct Review {
  Evaluation start;  ///< For White.
  std::vector<ReviewedMove> moves;
  std::string engine;  ///< The name of the engine that judged them.

  /// In percent. Empty if that side has made no move.
  [[nodiscard]] std::optional<int> accuracy(games::Side side) const;
  [[nodiscard]] int count(games::Side side, Mark mark) const;
};

/// Reviews one game. It starts when it is constructed, and never blocks.
class Reviewer {
 public:
  static constexpr std::size_t longest_game = 2000;
  /// The search time for each position when a person is waiting at the console or the page.
  static constexpr int interactive_milliseconds = 150;

  /// `on_progress` is called after each position. Throws InputError for a game that cannot be
  /// reviewed.
  Reviewer(
      platform::Scheduler& scheduler, const platform::Opener& spawn, const games::Game& game,
      int milliseconds, std::function<void()> on_progress = [] {});

  [[nodiscard]] const games::Game& game() const { return *game_; }
  /// From 0 to 1.
  [[nodiscard]] double progress() const;
  /// Empty until the review is finished.
  [[nodiscard]] const std::optional<Review>& review() const { return finished_; }
  /// Why the review failed; empty if it has not.
  [[nodiscard]] const std::string& fault() const { return fault_; }

 private:
  /// Steps `position_` to the given ply. It is never replayed from the start, which would make the
  /// cost of a review grow with the square of the game's length.
  const games::Game& position_at(std::size_t ply);
  void evaluate_next();
  void judge_moves();
  /// The second pass: searches the alternatives to each marked move, from `ply` on.
  void find_good_moves(std::size_t ply);
  void finish();

  std::unique_ptr<const games::Game> game_;
  std::unique_ptr<games::Game> position_;
  std::vector<std::string> moves_;
  int milliseconds_;
  std::function<void()> on_progress_;
  std::optional<Analyst> analyst_;
  platform::Timer finishing_;
  std::vector<Variation> best_;  ///< For each position so far.
  std::size_t plies_checked_ = 0;
  Review review_;
  std::optional<Review> finished_;
  std::string fault_;
};

}  // namespace ajeeb::review
