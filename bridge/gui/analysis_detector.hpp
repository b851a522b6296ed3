#pragma once

#include "engine/uci/commands.hpp"

namespace ajeeb::gui {

/// Detects analysis that the `go` command does not reveal. Most GUIs set `UCI_AnalyseMode`. En
/// Croissant does not, but it sends `MultiPV` for analysis and never for a game. Other GUIs may
/// play games with `MultiPV`, so this guess is dropped for good after any command that En
/// Croissant's analysis never sends.
class AnalysisDetector {
 public:
  static constexpr std::string_view analyse_mode = "UCI_AnalyseMode";

  void on_option(const uci::OptionChange& change);
  void on_new_game() { ruled_out_ = true; }
  void on_position(text::Words arguments);
  void on_go(const uci::Go& go);

  [[nodiscard]] bool analysing() const { return declared_ || guessed(); }
  /// Whether analysis is only inferred from En Croissant's pattern of options.
  [[nodiscard]] bool guessed() const { return suspected_ && !ruled_out_; }

 private:
  bool declared_ = false;
  bool told_castling_ = false;
  bool suspected_ = false;
  bool ruled_out_ = false;
};

}  // namespace ajeeb::gui
