#include "engine/pgn/chess_game.hpp"

#include "engine/chess/fen.hpp"
#include "engine/chess/notation.hpp"
#include "engine/text/errors.hpp"

namespace ajeeb::pgn {

chess::Game play_main_line(const PgnGame& written) {
  if (const auto& doubt = written.main_line.doubt()) refuse_line(doubt->line, doubt->text);
  const auto fen = written.tags.find("fen");
  const bool has_fen = fen != written.tags.end();
  int line = has_fen ? fen->second.line : 0;
  try {
    chess::Game game(has_fen ? chess::parse_start(fen->second.text) : chess::Position::initial());
    for (const SourceText& move : written.main_line.moves()) {
      line = move.line;
      game.play(parse_move(game.position(), move.text));
    }
    return game;
  } catch (const InputError& error) {
    refuse_line(line, error.what());
  }
}

}  // namespace ajeeb::pgn
