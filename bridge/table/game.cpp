#include "bridge/table/game.hpp"

#include <algorithm>

#include "bridge/table/chess_game.hpp"
#include "engine/chess/fen.hpp"
#include "engine/text/errors.hpp"
#include "engine/text/words.hpp"

namespace ajeeb::table {

Layout initial_layout() { return chess::Position::initial().placement(); }

Layout parse_layout(std::string_view field) {
  constexpr int men_in_a_set = 32;
  try {
    const Layout layout = chess::parse_placement(field);
    const auto men =
        64 - std::count(layout.values.begin(), layout.values.end(), chess::Piece::none);
    if (men > men_in_a_set) throw InputError("it has more than 32 men");
    return layout;
  } catch (const InputError& error) {
    throw InputError("bad placement " + text::quote(field) + ": " + error.what());
  }
}

std::unique_ptr<Game> make_game(const GameRecord& record) {
  if (record.kind != "chess") throw InputError("there is no game " + text::quote(record.kind));
  auto game = std::make_unique<ChessGame>(chess::Game(
      record.start.empty() ? chess::Position::initial() : chess::parse_fen(record.start)));
  for (const std::string& move : record.moves) game->play(move);
  return game;
}

}  // namespace ajeeb::table
