#pragma once

#include <optional>

#include "engine/eval/evaluator.hpp"

namespace ajeeb::search {

using eval::Score;

inline constexpr int max_ply = 128;
inline constexpr int max_depth = 100;

inline constexpr Score draw_score = 0;
inline constexpr Score mate_score = 32'000;
inline constexpr Score infinite_score = mate_score + 1;
inline constexpr Score no_score = -infinite_score - 1;

constexpr Score mate_at(int ply) { return mate_score - ply; }
constexpr Score mated_at(int ply) { return -mate_at(ply); }
constexpr bool is_win(Score score) { return score > eval::max_evaluation; }
constexpr bool is_loss(Score score) { return is_win(-score); }
constexpr bool is_decisive(Score score) { return is_win(score) || is_loss(score); }

/// A mate, a win in the tablebases, or the score of a capture that is refused. No margin applies to
/// these.
constexpr bool is_proven(Score score) {
  return score > eval::max_evaluation / 2 || score < -eval::max_evaluation / 2;
}
constexpr bool avoids_loss(Score score) { return score >= 0 || !is_proven(score); }

/// In whole moves; negative when the side to move is the one mated.
constexpr std::optional<int> moves_to_mate(Score score) {
  if (is_win(score)) return (mate_score - score + 1) / 2;
  if (is_loss(score)) return -(mate_score + score) / 2;
  return std::nullopt;
}

}  // namespace ajeeb::search
