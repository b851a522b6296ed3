// What an engine thinks of each move of a game. docs/review.md has the method.
#pragma once

#include "bridge/review/analyst.hpp"

namespace ajeeb::review {

struct ReviewedMove {
  games::Side side = games::Side::white;
  Evaluation evaluation;  ///< After it, for White.
  double loss = 0;        ///< Of the mover's expectation.
  Mark mark = Mark::none;
  // Only a move with a mark has these.
  std::vector<std::string> better_line;
  std::vector<std::string> good_moves;  ///< Those that would have had no mark.
};

struct Review {
  Evaluation start;  ///< For White.
  std::vector<ReviewedMove> moves;
  std::string engine;  ///< The name of the engine that judged them.

  /// In percent. Nothing if that side has made no move.
  [[nodiscard]] std::optional<int> accuracy(games::Side side) const;
  [[nodiscard]] int count(games::Side side, Mark mark) const;
};

/// Reviews one game. It begins at once, and no member waits.
class Reviewer {
 public:
  static constexpr std::size_t longest_game = 2000;
  /// For each position, while someone waits at the table.
  static constexpr int brisk_milliseconds = 150;

  /// `on_progress` is called after each position. Throws InputError for a game that cannot be
  /// reviewed.
  Reviewer(
      platform::Scheduler& scheduler, const platform::Opener& spawn, const games::Game& game,
      int milliseconds, std::function<void()> on_progress = [] {});

  [[nodiscard]] const games::Game& game() const { return *game_; }
  /// From 0 to 1.
  [[nodiscard]] double progress() const;
  /// Nothing until it is done.
  [[nodiscard]] const std::optional<Review>& review() const { return finished_; }
  /// Why it has given up; empty if it has not.
  [[nodiscard]] const std::string& fault() const { return fault_; }

 private:
  void evaluate_next();
  void judge_moves();
  /// Looks again at each move with a mark, from `ply` on.
  void find_good_moves(std::size_t ply);
  void finish();

  std::unique_ptr<const games::Game> game_;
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
