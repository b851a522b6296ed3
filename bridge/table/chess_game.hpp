#pragma once

#include "bridge/table/game.hpp"
#include "engine/chess/game.hpp"

namespace ajeeb::table {

/// Chess, with Chess960.
class ChessGame final : public Game {
 public:
  explicit ChessGame(chess::Game game) : game_(std::move(game)) {}

  [[nodiscard]] std::unique_ptr<Game> clone() const override;
  [[nodiscard]] std::size_t plies() const override { return game_.moves().size(); }
  [[nodiscard]] Snapshot snapshot(std::size_t ply) const override;
  [[nodiscard]] std::string fen() const override;
  [[nodiscard]] GameRecord record() const override;
  [[nodiscard]] ScoreSheet score_sheet() const override;
  [[nodiscard]] std::string last_move() const override;
  [[nodiscard]] std::optional<Result> result() const override;
  [[nodiscard]] std::string engine_position() const override;
  void check_engine_move(std::string_view move) const override;
  [[nodiscard]] std::vector<std::string> legal_moves() const override;
  void play(std::string_view move) override;
  void undo() override { game_.undo(); }

 private:
  [[nodiscard]] ScoreSheet::Entry entry(std::size_t ply) const;

  chess::Game game_;
};

/// The tags that a PGN needs for a game that begins at `start`.
[[nodiscard]] Tags start_tags(const chess::Position& start);

}  // namespace ajeeb::table
