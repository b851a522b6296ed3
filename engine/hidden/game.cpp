#include "engine/hidden/game.hpp"

#include "engine/chess/notation.hpp"
#include "engine/text/errors.hpp"
#include "engine/text/words.hpp"

namespace ajeeb::hidden {

std::string to_uci(const Attempt& attempt, chess::Castling castling) {
  return to_uci(attempt.move, castling) + (attempt.failed ? "?" : "");
}

std::vector<Move> Game::legal_moves() const {
  std::vector<Move> moves;
  if (field_.king_is_exposed()) return moves;
  for (const Move move : position().legal_moves()) {
    if (std::find(barred_.begin(), barred_.end(), move) == barred_.end()) moves.push_back(move);
  }
  return moves;
}

std::optional<Result> Game::result() const {
  const Color us = position().side_to_move();
  if (field_.king_is_exposed()) return Result{us, "a fall that exposed the king"};
  if (legal_moves().empty()) {
    return position().in_check() ? Result{~us, name_of(chess::Ending::checkmate)}
                                 : Result{{}, name_of(chess::Ending::stalemate)};
  }
  const auto draw = orthodox_.ending();
  return draw ? std::optional(Result{{}, name_of(*draw)}) : std::nullopt;
}

void Game::play(Move move, bool failed) {
  const Attempt attempt{move, failed, field_.duel(move)};
  const auto refuse = [&](const std::string& cause) {
    throw InputError(text::quote(to_uci(move, chess::Castling::orthodox)) + ' ' + cause);
  };
  if (field_.king_is_exposed()) refuse("comes after the end of the game");
  if (std::find(barred_.begin(), barred_.end(), move) != barred_.end())
    refuse("has already been refused on this turn");
  if (failed && !attempt.duel) refuse("is marked as failed, but is no capture that can fail");

  attempts_.push_back(attempt);
  if (!failed) {
    field_ = field_.after(move);
    orthodox_.play(move);
    barred_.clear();
  } else if (rule_ == FailedCapture::refused) {
    barred_.push_back(move);
  } else {
    field_ = field_.after_fall(move);
    orthodox_ = chess::Game(position());
  }
}

void Game::play(Move move, const Values& values) { play(move, field_.fails(move, values)); }

}  // namespace ajeeb::hidden
