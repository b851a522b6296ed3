#include "bridge/games/chess_game.hpp"

#include "engine/chess/typed_move.hpp"

namespace ajeeb::games {

std::unique_ptr<Game> ChessGame::clone() const { return std::make_unique<ChessGame>(*this); }

Snapshot ChessGame::snapshot(std::size_t ply) const {
  return snapshot_of(game_.positions().at(ply));
}

GameRecord ChessGame::record_of_play() const {
  return {.start = chess::to_fen(game_.start()), .moves = to_texts(game_.moves())};
}

ScoreSheet ChessGame::score_sheet_after(std::size_t skipped) const {
  ScoreSheet sheet{start_tags(game_.start())};
  for (std::size_t ply = skipped; ply < plies(); ++ply) {
    const chess::Position& before = game_.positions()[ply];
    sheet.entries.push_back({before.fullmove_number(), before.side_to_move(),
                             describe_move(before, game_.moves()[ply]), ply + 1});
  }
  return sheet;
}

std::optional<Result> ChessGame::result_of_play() const {
  const auto ending = game_.ending();
  if (!ending) return std::nullopt;
  Result result{.cause = name_of(*ending),
                .may_be_claimed = ending == chess::Ending::threefold_repetition ||
                                  ending == chess::Ending::fifty_moves};
  if (ending == chess::Ending::checkmate) result.winner = ~position().side_to_move();
  return result;
}

std::string ChessGame::engine_position() const {
  return uci::position_command(
      game_, is_chess960() ? chess::Castling::chess960 : chess::Castling::orthodox);
}

std::vector<uci::OptionChange> ChessGame::engine_options() const {
  if (is_chess960()) return {{"UCI_Chess960", "true"}};
  return {};
}

std::vector<chess::Move> ChessGame::moves_on_offer() const {
  const chess::MoveList moves = position().legal_moves();
  return {moves.begin(), moves.end()};
}

void ChessGame::play_move(std::string_view move) {
  game_.play(read_written_move(position(), move));
}

std::vector<Rule> ChessGame::rules() const {
  return {{"The aim",
           "White moves first. You win by checkmate: the other king is attacked, and no move can "
           "save it. No move may leave your own king attacked."},
          {"The moves",
           "A rook moves along ranks and files, a bishop along diagonals, and a queen along both, "
           "as far as the way is clear. A king takes one step. A knight jumps two squares one way "
           "and one square sideways. Each captures by landing on an enemy."},
          {"Pawns",
           "A pawn steps forward, or two squares from its first one, and captures one step "
           "diagonally forward. On the last rank it becomes a queen, rook, bishop or knight. Just "
           "after a double step, a pawn beside it may take it as if it had stepped once.",
           {{"Black has just stepped two", {". .", ". .", "p P"}},
            {"White takes en passant", {". .", "P .", ". ."}}}},
          {"Castling",
           "The king goes two squares towards a rook, which jumps over it. Neither may have moved, "
           "the way must be clear, and the king may not be in check or cross an attacked square.",
           {{"Before", {"K . . R"}}, {"After", {". R K ."}}}},
          {"Draws",
           "The game is drawn if the player to move has no move and is not in check, if a position "
           "comes up three times, after fifty moves each with no capture or pawn move, or if too "
           "little is left to mate. With clocks, a player must claim the repetition or the fifty "
           "moves. The players may also agree to a draw."},
          {"Chess960",
           "The pieces behind the pawns are shuffled, alike for both sides. Castling ends on the "
           "usual squares, wherever the king and the rook began: move the king onto its rook."}};
}

}  // namespace ajeeb::games
