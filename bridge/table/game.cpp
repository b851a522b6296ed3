#include "bridge/table/game.hpp"

#include <algorithm>

#include "bridge/table/chess_game.hpp"
#include "bridge/table/hidden_game.hpp"
#include "engine/chess/fen.hpp"
#include "engine/text/errors.hpp"
#include "engine/text/words.hpp"

namespace ajeeb::table {
namespace {

chess::Position start_of(const GameRecord& record) {
  return record.start.empty() ? chess::Position::initial() : chess::parse_fen(record.start);
}

}  // namespace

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

void Game::restore(std::string_view move, bool failed) {
  if (failed)
    throw InputError(text::quote(move) + " is marked as failed, but no move fails in this game");
  play(move);
}

std::unique_ptr<Game> make_game(const GameRecord& record) {
  std::unique_ptr<Game> game;
  if (record.kind == "chess") {
    game = std::make_unique<ChessGame>(chess::Game(start_of(record)));
  } else if (record.kind == "hidden") {
    game = std::make_unique<HiddenGame>(start_of(record), record.tags);
  } else {
    throw InputError("there is no game " + text::quote(record.kind));
  }
  for (const std::string_view move : record.moves) {
    const bool failed = move.ends_with('?');
    game->restore(move.substr(0, move.size() - (failed ? 1 : 0)), failed);
  }
  return game;
}

std::unique_ptr<Game> begin_game(const GameRecord& terms, chess::Dice& dice) {
  GameRecord record{terms.kind, terms.start, {}, terms.tags};
  if (record.kind == "hidden") HiddenGame::deal(start_of(record), dice, record.tags);
  return make_game(record);
}

}  // namespace ajeeb::table
