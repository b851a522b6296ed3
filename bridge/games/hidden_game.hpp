#pragma once

#include "bridge/games/chess_variant.hpp"
#include "engine/hidden/game.hpp"
#include "engine/hidden/view.hpp"

namespace ajeeb::games {

/// Hidden-value chess. If all the values are known, this class decides each capture. Otherwise, as
/// with a GUI's game or an unfinished game from a file, it must be told whether each one failed.
class HiddenGame final : public ChessVariant {
 public:
  static constexpr const char* deal_tag = "Deal";
  static constexpr const char* rule_tag = "FailedCapture";
  static constexpr const char* assisted_tag = "Assisted";
  static constexpr std::array tag_names = {deal_tag, rule_tag, assisted_tag, people_tag};

  /// Throws InputError.
  HiddenGame(const chess::Position& start, const Tags& tags);
  /// Creates a game in which no values are known.
  explicit HiddenGame(const hidden::Game& game);

  /// Returns tags with a complete deal, so that the game can be continued. If only one side's
  /// values were unknown, people play that side, and otherwise they play `people`. Throws
  /// InputError.
  [[nodiscard]] Tags tags_to_go_on(const std::string& people, chess::Rng& rng) const;

  [[nodiscard]] std::unique_ptr<Game> clone() const override;
  [[nodiscard]] const Kind& kind() const override { return kind_named("hidden"); }
  [[nodiscard]] std::size_t plies() const override { return snapshots_.size() - 1; }
  [[nodiscard]] Snapshot snapshot(std::size_t ply) const override { return snapshots_.at(ply); }
  [[nodiscard]] ScoreSheet score_sheet_after(std::size_t skipped) const override;
  [[nodiscard]] bool last_move_miscarried() const override;
  [[nodiscard]] chess::Square checked() const override;
  [[nodiscard]] std::vector<Rule> rules() const override;
  [[nodiscard]] bool has_secrets() const override { return true; }
  [[nodiscard]] Labels labels() const override;
  [[nodiscard]] Guesses guesses() const override;
  [[nodiscard]] std::vector<uci::OptionChange> engine_options() const override;
  [[nodiscard]] std::string engine_position() const override;

 private:
  [[nodiscard]] const chess::Position& position() const override { return game_.position(); }
  [[nodiscard]] std::vector<chess::Move> moves_on_offer() const override {
    return game_.legal_moves();
  }
  [[nodiscard]] GameRecord record_of_play() const override;
  [[nodiscard]] std::optional<Result> result_of_play() const override;
  void play_move(std::string_view move) override;
  void restore_move(std::string_view move, bool failed) override;
  /// Also takes back the refusals before and after that ply.
  void take_back_ply() override;
  void note_assistance() override { assisted_ = true; }

  [[nodiscard]] chess::Move parse(std::string_view move) const;
  [[nodiscard]] bool knows(Side side) const;
  /// Whether a capture fails. It is empty if that depends on an unknown value.
  [[nodiscard]] std::optional<bool> fails(chess::Move move) const;
  [[nodiscard]] bool is_explained_by(const hidden::Values& values) const;
  /// The deal, without the values of the people who are still playing.
  [[nodiscard]] hidden::Values open_values() const;
  [[nodiscard]] Tags tags_with(const hidden::Values& values) const;
  void add(chess::Move move, bool failed);

  hidden::Game game_;
  hidden::Values deal_{};
  std::string people_;  ///< Empty if nobody here plays, as in a replay.
  bool assisted_ = false;
  std::optional<hidden::View> half_known_;  ///< Checks a record that gives one side's values.
  std::vector<Snapshot> snapshots_;
  std::vector<ScoreSheet::Entry> entries_;
};

}  // namespace ajeeb::games
