#pragma once

#include "bridge/games/game.hpp"
#include "engine/chess/game.hpp"
#include "engine/chess/notation.hpp"

namespace ajeeb::games {

/// Chess, including Chess960.
class ChessGame final : public Game, public Display, public UciNotation {
 public:
  explicit ChessGame(chess::Game game) : game_(std::move(game)) {}

  [[nodiscard]] std::unique_ptr<Game> clone() const override;
  [[nodiscard]] const Kind& kind() const override { return kind_named("chess"); }
  [[nodiscard]] const Display& display() const override { return *this; }
  [[nodiscard]] const UciNotation& uci_notation() const override { return *this; }
  [[nodiscard]] bool is_chess960() const override;
  [[nodiscard]] std::size_t plies() const override { return game_.moves().size(); }
  [[nodiscard]] Snapshot snapshot(std::size_t ply) const override;
  [[nodiscard]] std::string fen() const override;
  [[nodiscard]] ScoreSheet score_sheet() const override;
  [[nodiscard]] chess::Square checked() const override;
  [[nodiscard]] std::vector<Rule> rules() const override;
  [[nodiscard]] std::vector<uci::OptionChange> engine_options() const override;
  [[nodiscard]] std::string engine_position() const override;
  void check_engine_move(std::string_view move) const override;
  [[nodiscard]] std::vector<std::string> legal_moves() const override;
  [[nodiscard]] std::vector<MoveDescription> describe_legal_moves() const override;
  [[nodiscard]] std::string read_move(std::string_view typed) const override;

 private:
  [[nodiscard]] GameRecord record_of_play() const override;
  [[nodiscard]] std::optional<Result> result_of_play() const override;
  void play_move(std::string_view move) override;
  void take_back_ply() override { game_.undo(); }

  chess::Game game_;
};

/// The moves in the notation of a `GameRecord`.
template <class Moves>
[[nodiscard]] std::vector<std::string> to_texts(const Moves& moves) {
  std::vector<std::string> texts;
  texts.reserve(moves.size());
  for (const chess::Move move : moves)
    texts.push_back(chess::to_uci(move, chess::Castling::orthodox));
  return texts;
}

[[nodiscard]] inline Snapshot snapshot_of(const chess::Position& position) {
  return {position.placement(), position.side_to_move()};
}

/// The square of the mover's king if it is in check, or none.
[[nodiscard]] chess::Square checked_king(const chess::Position& position);

/// The tags that a PGN needs for a game that begins at `start`.
[[nodiscard]] Tags start_tags(const chess::Position& start);

}  // namespace ajeeb::games
