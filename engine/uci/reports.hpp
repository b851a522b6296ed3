#pragma once

// What the engine sends, as text.

#include <string>

#include "engine/uci/root_position.hpp"

namespace ajeeb::uci {

/// Writes the moves of one root position as text.
struct Notation {
  std::shared_ptr<const RootPosition> root_position;
  chess::Castling castling;

  [[nodiscard]] std::vector<std::string> write(const std::vector<chess::Move>& line) const {
    return root_position->write(line, castling);
  }
};

inline constexpr const char* no_best_move = "bestmove 0000";

/// The `info` line for the line ranked `rank`, from 1.
[[nodiscard]] std::string line_report(const search::Progress& progress, const search::Line& line,
                                      std::size_t rank, const Notation& notation, bool show_wdl);
[[nodiscard]] std::string currmove_report(const search::Progress& progress, chess::Move move,
                                          std::size_t number, const Notation& notation);
/// The `info` line for a position with no legal move.
[[nodiscard]] std::string game_over_report(const RootPosition& root_position);
[[nodiscard]] std::string best_move_report(const std::vector<search::Line>& lines,
                                           const Notation& notation);

/// A line for each move, an empty line, and the total.
[[nodiscard]] std::string perft_report(const std::vector<chess::PerftBranch>& branches,
                                       const Notation& notation);
/// A line for each term, and the total.
[[nodiscard]] std::string evaluation_report(const eval::Terms& terms);
[[nodiscard]] std::string position_report(const RootPosition& root_position);

}  // namespace ajeeb::uci
