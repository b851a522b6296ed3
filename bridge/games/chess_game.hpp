#pragma once

#include "bridge/games/chess_variant.hpp"
#include "engine/chess/game.hpp"

namespace ajeeb::games {

/// Chess, including Chess960.
class ChessGame final : public ChessVariant {
 public:
  explicit ChessGame(chess::Game game) : game_(std::move(game)) {}

  [[nodiscard]] std::unique_ptr<Game> clone() const override;
  [[nodiscard]] const Kind& kind() const override { return kind_named("chess"); }
  [[nodiscard]] bool is_chess960() const override { return has_chess960_castling(game_.start()); }
  [[nodiscard]] std::size_t plies() const override { return game_.moves().size(); }
  [[nodiscard]] Snapshot snapshot(std::size_t ply) const override;
  [[nodiscard]] ScoreSheet score_sheet_after(std::size_t skipped) const override;
  [[nodiscard]] std::vector<Rule> rules() const override;
  [[nodiscard]] std::vector<uci::OptionChange> engine_options() const override;
  [[nodiscard]] std::string engine_position() const override;

 private:
  [[nodiscard]] const chess::Position& position() const override { return game_.position(); }
  [[nodiscard]] std::vector<chess::Move> moves_on_offer() const override;
  [[nodiscard]] GameRecord record_of_play() const override;
  [[nodiscard]] std::optional<Result> result_of_play() const override;
  void play_move(std::string_view move) override;
  void take_back_ply() override { game_.undo(); }

  chess::Game game_;
};

}  // namespace ajeeb::games
