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

std::string ChessGame::last_move() const {
  if (plies() == 0) return "";
  const chess::Position& before = game_.positions().at(plies() - 1);
  return std::to_string(before.fullmove_number()) +
         (before.side_to_move() == Side::white ? ". " : "... ") +
         chess::to_san(before, game_.moves().back());
}

std::optional<std::string> ChessGame::result() const {
  const auto ending = game_.ending();
  if (!ending) return std::nullopt;
  const std::string outcome = ending == chess::Ending::checkmate
                                  ? name_of(~game_.position().side_to_move()) + " wins"
                                  : "a draw";
  return outcome + " by " + std::string(name_of(*ending));
}

std::vector<std::string> ChessGame::legal_moves() const {
  return to_texts(game_.position().legal_moves());
}

void ChessGame::play(std::string_view move) {
  game_.play(chess::parse_move(game_.position(), move));
}

}  // namespace ajeeb::table
