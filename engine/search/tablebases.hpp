// Syzygy endgame tables, through Fathom. That library keeps one set for the whole process.
#pragma once

#include <optional>
#include <string>

#include "engine/search/searcher.hpp"

namespace ajeeb::search::tablebases {

/// Beyond any likely evaluation, and short of a mate, whose distance the tables do not give.
inline constexpr Score win_score = 20'000;

/// Do not call this during a search. An empty `path` closes the tables. Throws InputError if it
/// finds none, or this build has no Fathom. It also throws for a damaged table, but those of fewer
/// men are then open.
void open(const std::string& path);

/// The most men in an open table, or 0 if none is open.
[[nodiscard]] int most_men();

/// Probes the WDL tables. It answers only just after a capture or a pawn move, when the fifty-move
/// rule cannot change the result.
[[nodiscard]] std::optional<Score> probe(const chess::Position& position);

/// If the tables hold the root position, leaves in `limits` only the moves that keep its result. Of
/// the winning moves it keeps those with the least DTZ, so the win always makes progress.
void filter_root_moves(const ChessSearchContext& context, Limits& limits);

}  // namespace ajeeb::search::tablebases
