#include "bridge/table/chess_game.hpp"

#include "engine/chess/notation.hpp"

namespace ajeeb::table {
namespace {

template <class Moves>
std::vector<std::string> to_texts(const Moves& moves) {
  std::vector<std::string> texts;
  texts.reserve(moves.size());
  for (const chess::Move move : moves)
    texts.push_back(chess::to_uci(move, chess::Castling::orthodox));
  return texts;
}

}  // namespace

std::unique_ptr<Game> ChessGame::clone() const { return std::make_unique<ChessGame>(game_); }

Snapshot ChessGame::snapshot(std::size_t ply) const {
  const chess::Position& position = game_.positions().at(ply);
  return {position.placement(), position.side_to_move()};
}

std::string ChessGame::fen() const { return chess::to_fen(game_.position()); }

GameRecord ChessGame::record() const {
  return {.start = chess::to_fen(game_.start()), .moves = to_texts(game_.moves())};
}

ScoreSheet ChessGame::score_sheet() const {
  ScoreSheet sheet{start_tags(game_.start())};
  for (std::size_t ply = 0; ply < plies(); ++ply) sheet.entries.push_back(entry(ply));
  return sheet;
}

ScoreSheet::Entry ChessGame::entry(std::size_t ply) const {
  const chess::Position& before = game_.positions().at(ply);
  return {before.fullmove_number(), before.side_to_move(),
          chess::to_san(before, game_.moves()[ply])};
}

std::string ChessGame::last_move() const {
  if (plies() == 0) return "";
  const ScoreSheet::Entry last = entry(plies() - 1);
  return last.numbering() + ' ' + last.move;
}

std::optional<Result> ChessGame::result() const {
  const auto ending = game_.ending();
  if (!ending) return std::nullopt;
  Result result{.cause = name_of(*ending)};
  if (ending == chess::Ending::checkmate) result.winner = ~game_.position().side_to_move();
  return result;
}

std::string ChessGame::engine_position() const {
  return uci::position_command(game_, chess::Castling::orthodox);
}

void ChessGame::check_engine_move(std::string_view move) const {
  static_cast<void>(chess::parse_uci_move(game_.position(), move));
}

std::vector<std::string> ChessGame::legal_moves() const {
  return to_texts(game_.position().legal_moves());
}

void ChessGame::play(std::string_view move) {
  game_.play(chess::parse_move(game_.position(), move));
}

Tags start_tags(const chess::Position& start) {
  const std::string fen = chess::to_fen(start);
  if (fen == chess::initial_fen) return {};
  Tags tags = {{"SetUp", "1"}, {"FEN", fen}};
  const std::string_view castling = text::split(fen, ' ').at(2);
  if (castling.find_first_not_of("KQkq-") != std::string_view::npos) tags["Variant"] = "Chess960";
  return tags;
}

}  // namespace ajeeb::table
