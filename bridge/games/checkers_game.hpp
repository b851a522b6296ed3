#pragma once

#include "bridge/games/game.hpp"
#include "engine/checkers/game.hpp"

namespace ajeeb::games {

/// English draughts.
class CheckersGame final : public Game, public Display, public UciNotation {
 public:
  /// Its GameType in PDN.
  static constexpr const char* game_type = "21";

  explicit CheckersGame(checkers::Game game) : game_(std::move(game)) {}

  [[nodiscard]] std::unique_ptr<Game> clone() const override;
  [[nodiscard]] const Kind& kind() const override { return kind_named("checkers"); }
  [[nodiscard]] const Display& display() const override { return *this; }
  [[nodiscard]] const UciNotation& uci_notation() const override { return *this; }
  [[nodiscard]] std::size_t plies() const override { return game_.moves().size(); }
  [[nodiscard]] Snapshot snapshot(std::size_t ply) const override;
  [[nodiscard]] std::string fen() const override;
  [[nodiscard]] ScoreSheet score_sheet_after(std::size_t skipped) const override;
  [[nodiscard]] Labels square_names() const override;
  [[nodiscard]] std::string constraint() const override;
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

  checkers::Game game_;
};

}  // namespace ajeeb::games
