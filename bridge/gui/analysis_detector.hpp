#pragma once

#include "engine/uci/commands.hpp"

namespace ajeeb::gui {

/// Tells whether a GUI analyses where its `go` does not show it. Most say so by `UCI_AnalyseMode`.
/// En Croissant does not, and is known by its options: it sends `MultiPV` for analysis and never
/// for a game. Other GUIs may play with `MultiPV`, so anything that En Croissant's analysis never
/// sends rules the guess out for good.
class AnalysisDetector {
 public:
  static constexpr std::string_view analyse_mode = "UCI_AnalyseMode";

  void on_option(const uci::OptionChange& change);
  void on_new_game() { ruled_out_ = true; }
  void on_position(text::Words arguments);
  void on_go(const uci::Go& go);

  [[nodiscard]] bool analysing() const { return declared_ || guessed(); }
  /// Whether that rests on the options alone.
  [[nodiscard]] bool guessed() const { return suspected_ && !ruled_out_; }

 private:
  bool declared_ = false;
  bool told_castling_ = false;
  bool suspected_ = false;
  bool ruled_out_ = false;
};

}  // namespace ajeeb::gui
