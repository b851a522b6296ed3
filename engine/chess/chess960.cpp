#include "engine/chess/chess960.hpp"

#include <utility>

#include "engine/chess/fen.hpp"
#include "engine/text/words.hpp"

namespace ajeeb::chess {

Position chess960_start(std::size_t number) {
  std::string rank(8, ' ');
  const auto draw = [&](std::size_t choices) {
    return std::exchange(number, number / choices) % choices;
  };
  const auto put = [&](char letter, std::size_t free_square) {
    std::size_t file = rank.find(' ');
    while (free_square-- > 0) file = rank.find(' ', file + 1);
    rank[file] = letter;
  };
  rank[2 * draw(4) + 1] = 'B';
  rank[2 * draw(4)] = 'B';
  put('Q', draw(6));
  constexpr std::array others = {"NNRKR", "NRNKR", "NRKNR", "NRKRN", "RNNKR",
                                 "RNKNR", "RNKRN", "RKNNR", "RKNRN", "RKRNN"};
  for (const char letter : std::string_view(others.at(draw(10)))) put(letter, 0);
  return parse_fen(text::lower(rank) + "/pppppppp/8/8/8/8/PPPPPPPP/" + rank + " w KQkq - 0 1",
                   Castling::chess960);
}

}  // namespace ajeeb::chess
