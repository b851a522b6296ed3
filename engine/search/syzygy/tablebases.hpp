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

/// What the tables say of each root move, with the halfmove clock counted.
class RootResults {
 public:
  /// Returns nothing unless the tables hold the root position.
  [[nodiscard]] static std::optional<RootResults> probe(const ChessSearchContext& context);

  /// Leaves in `limits` only the moves that keep the result. Of the winning moves it keeps those
  /// with the least DTZ, so the win always makes progress.
  [[nodiscard]] Limits restrict(Limits limits) const;
  /// Gives each line the tables' score, unless it has a mate that agrees with that.
  [[nodiscard]] std::vector<Line> rescore(std::vector<Line> lines) const;

 private:
  struct Result {
    chess::Move move;
    Score score;
    std::pair<unsigned, int> rank;
  };

  std::vector<Result> results_;  ///< Best first.
};

}  // namespace ajeeb::search::tablebases
