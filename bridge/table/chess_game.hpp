#pragma once

#include "bridge/table/game.hpp"
#include "engine/chess/game.hpp"

namespace ajeeb::table {

/// Chess, with Chess960.
class ChessGame final : public Game {
 public:
  explicit ChessGame(chess::Game game) : game_(std::move(game)) {}

  [[nodiscard]] std::unique_ptr<Game> clone() const override;
  [[nodiscard]] const Kind& kind() const override { return kind_named("chess"); }
  [[nodiscard]] std::size_t plies() const override { return game_.moves().size(); }
  [[nodiscard]] Snapshot snapshot(std::size_t ply) const override;
  [[nodiscard]] std::string fen() const override;
  [[nodiscard]] ScoreSheet score_sheet() const override;
  [[nodiscard]] chess::Square checked() const override;
  [[nodiscard]] std::vector<Rule> rules() const override;
  [[nodiscard]] std::string engine_position() const override;
  void check_engine_move(std::string_view move) const override;
  [[nodiscard]] std::vector<std::string> legal_moves() const override;
  [[nodiscard]] std::vector<MoveCard> legal_cards() const override;
  [[nodiscard]] std::string read_move(std::string_view typed) const override;
  void play(std::string_view move) override;

 private:
  [[nodiscard]] GameRecord record_of_play() const override;
  [[nodiscard]] std::optional<Result> result_of_play() const override;
  void take_back_ply() override { game_.undo(); }

  chess::Game game_;
};

/// The square of the mover's king if it is in check, or none.
[[nodiscard]] chess::Square checked_king(const chess::Position& position);

/// The tags that a PGN needs for a game that begins at `start`.
[[nodiscard]] Tags start_tags(const chess::Position& start);

}  // namespace ajeeb::table
