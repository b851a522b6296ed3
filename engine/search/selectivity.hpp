// The margins for what the search looks at less deeply, or more. The numbers are round ones that
// were chosen by reasoning and tried together in matches; none has been tuned by itself.
#pragma once

#include <algorithm>
#include <array>
#include <bit>

#include "engine/search/node.hpp"

namespace ajeeb::search::selectivity {

inline constexpr int aspiration_min_depth = 4;
inline constexpr Score aspiration_window = 16;

/// With such a score only the way to mate matters, and margins in pawns tell nothing of that.
constexpr bool is_lopsided(Score score) { return score > 2000 || score < -2000; }

/// A king is besieged with so many of the squares around it attacked, and so few left to flee to.
/// Margins in pawns are then not trusted, and the moves that keep up the siege are reduced less.
inline constexpr int siege_min_attacked_squares = 3;
inline constexpr int siege_max_flight_squares = 1;
/// The besieger gets a quiet move even after a pass.
inline constexpr int siege_min_depth_after_pass = 2;

/// Reverse futility: so far ahead that no reply in the depth left is likely to catch up.
constexpr bool is_far_ahead(const Node& node, const Outlook& outlook) {
  // A shallow search's lead may be a sacrifice that it has not seen through. A root move gets the
  // benefit of that doubt.
  const Score lead =
      node.ply > 1 ? outlook.estimate : std::min(outlook.estimate, outlook.corrected);
  return node.depth <= 8 && lead - 70 * node.depth + (outlook.improving ? 50 : 0) >= node.beta;
}

/// Razoring: so far behind that only a capture could help.
constexpr bool is_far_behind(const Node& node, const Outlook& outlook) {
  return node.depth <= 3 && node.ply > 2 && outlook.estimate + 100 + 200 * node.depth <= node.alpha;
}

inline constexpr int null_move_min_depth = 3;
constexpr int null_move_reduction(const Node& node, const Outlook& outlook) {
  return 3 + node.depth / 4 + std::min((outlook.estimate - node.beta) / 180, 3);
}

/// A node that no earlier search has left a move for is probably not worth its depth.
inline constexpr int unknown_node_min_depth = 4;

/// Late-move pruning: how many moves are tried before the quiet ones are given up.
constexpr int moves_worth_trying(int depth, bool improving) {
  return improving ? 4 + depth * depth : 2 + depth * depth / 2;
}

/// Futility: no quiet move is likely to gain what alpha needs.
constexpr bool quiets_are_futile(const Node& node, const Outlook& outlook, int reduced_depth) {
  return reduced_depth <= 7 && outlook.corrected + 110 + 90 * reduced_depth <= node.alpha;
}

constexpr bool has_failed_too_often(int depth, int merit) {
  return depth <= 4 && merit < -5000 * depth;
}

/// The most that a move may lose in the exchange on its square, and still be searched.
constexpr Score tolerable_loss(int depth, bool quiet) {
  return quiet ? 20 * depth * depth + 20 : 95 * depth;
}

/// In quiescence, what a capture may gain beyond the exchange.
inline constexpr Score positional_swing = 150;

inline constexpr int singular_min_depth = 6;
inline constexpr int singular_depth_slack = 3;
/// How far all other moves must fall short, for the table's move to be searched a ply deeper,
constexpr Score singular_margin(int depth) { return 3 * depth / 2; }
/// and how much further for two.
inline constexpr Score doubly_singular_margin = 25;

/// Reductions are reckoned in these fractions of a ply. Integers, so that every platform searches
/// the same tree.
inline constexpr int one_ply = 256;

/// Sixteen times the base-2 logarithm, straight between the powers of 2.
constexpr int log_sixteenths(int number) {
  const int whole = static_cast<int>(std::bit_width(static_cast<unsigned>(number))) - 1;
  return 16 * whole + (16 * number >> whole) - 16;
}

struct LateMove {
  int moves_tried;
  int merit;  ///< From the history.
  bool quiet;
  bool improving;
};

/// By how late the move comes, and how it has done before.
constexpr int usual_reduction(int depth, const LateMove& move) {
  return 3 * one_ply / 4 + log_sixteenths(depth) * log_sixteenths(move.moves_tried + 1) * 2 / 9 -
         move.merit / 36;
}

/// In plies.
constexpr int late_move_reduction(const Node& node, const LateMove& move) {
  if (node.depth < 3 || move.moves_tried < (node.is_principal() ? 3 : 2)) return 0;
  int reduction = usual_reduction(node.depth, move);
  if (!move.quiet) reduction -= 3 * one_ply / 2;
  if (node.is_principal()) reduction -= one_ply;
  if (node.expects_cutoff) reduction += one_ply;
  if (!move.improving) reduction += one_ply / 2;
  return std::clamp(reduction / one_ply, 0, node.depth - 2);
}

/// Root moves are few, and a sacrifice among them that is overlooked is never played. A won
/// ending needs the depth more.
constexpr int root_move_reduction(const Node& node, int usual_plies) {
  return is_lopsided(node.alpha) ? usual_plies : usual_plies / 2;
}

}  // namespace ajeeb::search::selectivity
