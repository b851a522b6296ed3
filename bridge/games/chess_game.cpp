#include "bridge/games/chess_game.hpp"

#include "bridge/games/chess_descriptions.hpp"
#include "bridge/games/rules_text.hpp"
#include "bridge/games/typed_move.hpp"
#include "engine/chess/notation.hpp"

namespace ajeeb::games {
namespace {

/// Whether a castling right belongs to a king off the e-file, or to a rook outside its corner.
bool has_chess960_castling(const chess::Position& start) {
  const std::string fen = chess::to_fen(start);
  return text::split(fen, ' ').at(2).find_first_not_of("KQkq-") != std::string_view::npos;
}

}  // namespace

std::unique_ptr<Game> ChessGame::clone() const { return std::make_unique<ChessGame>(*this); }

bool ChessGame::is_chess960() const { return has_chess960_castling(game_.start()); }

Snapshot ChessGame::snapshot(std::size_t ply) const {
  return snapshot_of(game_.positions().at(ply));
}

std::string ChessGame::fen() const { return chess::to_fen(game_.position()); }

GameRecord ChessGame::record_of_play() const {
  return {.start = chess::to_fen(game_.start()), .moves = to_texts(game_.moves())};
}

ScoreSheet ChessGame::score_sheet() const {
  ScoreSheet sheet{start_tags(game_.start())};
  for (std::size_t ply = 0; ply < plies(); ++ply) {
    const chess::Position& before = game_.positions()[ply];
    sheet.entries.push_back({before.fullmove_number(), before.side_to_move(),
                             describe_move(before, game_.moves()[ply]), ply + 1});
  }
  return sheet;
}

chess::Square ChessGame::checked() const { return checked_king(game_.position()); }

std::vector<Rule> ChessGame::rules() const { return rules_of_chess(); }

std::optional<Result> ChessGame::result_of_play() const {
  const auto ending = game_.ending();
  if (!ending) return std::nullopt;
  Result result{.cause = name_of(*ending),
                .may_be_claimed = ending == chess::Ending::threefold_repetition ||
                                  ending == chess::Ending::fifty_moves};
  if (ending == chess::Ending::checkmate) result.winner = ~game_.position().side_to_move();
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

void ChessGame::check_engine_move(std::string_view move) const {
  static_cast<void>(chess::parse_uci_move(game_.position(), move));
}

std::vector<std::string> ChessGame::legal_moves() const {
  return to_texts(game_.position().legal_moves());
}

std::vector<MoveDescription> ChessGame::describe_legal_moves() const {
  return describe_moves(game_.position(), game_.position().legal_moves());
}

std::string ChessGame::read_move(std::string_view typed) const {
  return to_uci(read_typed_move(game_.position(), typed), chess::Castling::orthodox);
}

void ChessGame::play_move(std::string_view move) {
  game_.play(read_written_move(game_.position(), move));
}

chess::Square checked_king(const chess::Position& position) {
  return position.in_check() ? position.board().king[position.side_to_move()] : chess::Square::none;
}

Tags start_tags(const chess::Position& start) {
  const std::string fen = chess::to_fen(start);
  if (fen == chess::initial_fen) return {};
  Tags tags = {{"SetUp", "1"}, {"FEN", fen}};
  // Cute Chess accepts only this name, and programs that write "Chess960" accept it too.
  if (has_chess960_castling(start)) tags["Variant"] = "fischerandom";
  return tags;
}

}  // namespace ajeeb::games
