#include "engine/uci/hidden_position.hpp"

#include "engine/chess/notation.hpp"
#include "engine/text/errors.hpp"
#include "engine/uci/commands.hpp"

namespace ajeeb::uci {
namespace {

chess::Color side_not_given(const hidden::Values& values, const chess::Position& start) {
  const chess::Bitboard given = hidden::valued(values);
  if (given.empty())
    throw InputError(
        "hidden-value chess needs the opponent's values, as in 'values a7=3 b7=8 ...'");
  for (const chess::Color side : chess::colors) {
    if ((given & start.board().men[side]).empty()) return side;
  }
  throw InputError("the values are of both sides, but a player may see only the opponent's");
}

}  // namespace

hidden::View parse_hidden_position(text::Words words, chess::Castling castling,
                                   hidden::FailedCapture rule) {
  const std::string head = words.until("moves");
  text::Words rest_of_head(head);
  const std::string setup = rest_of_head.until("values");
  const chess::Position start = parse_position(text::Words(setup), castling).start();
  const hidden::Values values = hidden::parse_values(rest_of_head.rest(), start);

  hidden::View view(start, rule, side_not_given(values, start), values);
  while (!words.done()) {
    std::string_view word = words.next();
    if (view.game().field().king_is_exposed())
      throw InputError(text::quote(word) + " comes after the end of the game");
    const bool failed = word.ends_with('?');
    if (failed) word.remove_suffix(1);
    view.observe(chess::parse_uci_move(view.game().position(), word), failed);
  }
  return view;
}

std::string hidden_position_command(const hidden::Game& game, const hidden::Values& values,
                                    chess::Color player) {
  constexpr chess::Castling castling = chess::Castling::orthodox;
  std::string line = position_command(chess::Game(game.start()), castling) + " values " +
                     hidden::to_text(hidden::restricted(values, game.start().board().men[~player]));
  if (!game.attempts().empty()) line += " moves";
  for (const hidden::Attempt& attempt : game.attempts()) line += ' ' + to_uci(attempt, castling);
  return line;
}

}  // namespace ajeeb::uci
