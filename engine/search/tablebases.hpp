// Syzygy endgame tables, through Fathom. That library keeps one set for the whole process.
#pragma once

#include <optional>
#include <string>

#include "engine/search/searcher.hpp"

namespace ajeeb::search::tablebases {

/// Beyond any likely evaluation, and short of a mate, whose distance the tables do not give.
inline constexpr Score win_score = 20'000;

/// Not during a search. An empty `path` closes the tables. Throws InputError if it finds none, or
/// this build has no Fathom. It also throws for a damaged table, but those of fewer men are then
/// open.
void open(const std::string& path);

/// 0 with no tables.
[[nodiscard]] int most_men();

/// Only just after a capture or a pawn's move, when the fifty-move rule cannot spoil the answer.
[[nodiscard]] std::optional<Score> probe(const chess::Position& position);

/// If the tables hold the task's position, leaves in `limits` only moves that keep its result. Of
/// winning moves it keeps the quickest to a capture or a pawn's move, so the win cannot be let
/// slip.
void narrow_root(const Task& task, Limits& limits);

}  // namespace ajeeb::search::tablebases
