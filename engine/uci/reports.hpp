#pragma once

// What the engine sends, as text.

#include <string>

#include "engine/chess/divide.hpp"
#include "engine/chess/fen.hpp"
#include "engine/search/searcher.hpp"

namespace ajeeb::uci {

/// The `info` line for the line ranked `rank`, from 1.
[[nodiscard]] std::string line_report(const search::Progress& progress, const search::Line& line,
                                      std::size_t rank, chess::Castling castling);
[[nodiscard]] std::string heartbeat_report(const search::Progress& progress, chess::Move move,
                                           std::size_t number, chess::Castling castling);
/// The `info` line for a position with no legal move.
[[nodiscard]] std::string game_over_report(const chess::Position& position);
[[nodiscard]] std::string best_move_report(const std::vector<search::Line>& lines,
                                           chess::Castling castling);

/// A line for each move, an empty line, and the total.
[[nodiscard]] std::string perft_report(const std::vector<chess::PerftBranch>& branches,
                                       chess::Castling castling);
/// A line for each term, and the total.
[[nodiscard]] std::string evaluation_report(const eval::Terms& terms);
[[nodiscard]] std::string position_report(const chess::Position& position);

}  // namespace ajeeb::uci
