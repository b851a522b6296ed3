#pragma once

#include <deque>

#include "bridge/gui/analysis_detector.hpp"
#include "bridge/gui/game_tracker.hpp"
#include "bridge/gui/position_reader.hpp"
#include "bridge/players/engine_profile.hpp"

namespace ajeeb::gui {

/// Relays UCI lines between a GUI and an engine. It adds the bridge's own options, and filters out
/// input that is known to break engines.
class Relay {
 public:
  using Send = std::function<void(const std::string& line)>;

  struct Callbacks {
    Send to_gui;
    Send to_engine;
    /// Returns the bridge's own options, with their current values.
    std::function<uci::Options()> options;
    /// Called just before `uciok` is passed on.
    std::function<void()> on_handshake;
    /// The name includes the engine's evaluator and level, so it changes with those options.
    std::function<void(const std::string& name)> on_engine_name = [](const std::string&) {};
  };

  Relay(Callbacks callbacks, GameTracker& tracker)
      : callbacks_(std::move(callbacks)), tracker_(tracker) {}

  void from_gui(const std::string& line);
  /// Lets bounded searches finish, stops the others, and then tells the engine to quit.
  void on_end_of_input();
  void from_engine(const std::string& line);

  /// Whether the engine has been told to quit.
  [[nodiscard]] bool quitting() const { return quitting_; }
  /// Whether a `go perft` is unanswered. Scripts send `quit` after it, and still expect the count.
  [[nodiscard]] bool counting() const { return awaits(Kind::perft); }

 private:
  enum class Kind : std::uint8_t { uciok, readyok, search, perft, refusal };

  /// An answer that the GUI is waiting for. A refusal comes from the bridge, not the engine, and is
  /// sent once all earlier answers have been.
  struct PendingAnswer {
    Kind kind;
    GameTracker::Ticket ticket = 0;
    bool endless = false;
    bool pondering = false;
    std::string cause;
  };

  void dispatch(uci::Verb verb, text::Words arguments);
  void set_option(uci::OptionChange change);
  void note_engine_option(const uci::OptionChange& change);
  void name_engine() const;
  void set_position(text::Words arguments);
  void require_position() const;
  void refuse_go(const std::string& cause);
  void go(text::Words arguments);
  void stop_endless_searches();
  void quit();

  void on_option(const std::string& line);
  void on_uciok();
  void on_best_move(text::Words arguments);

  [[nodiscard]] bool awaits(Kind kind) const;
  /// Removes and returns the oldest pending answer of either kind.
  std::optional<PendingAnswer> take_pending(Kind kind, Kind or_kind);
  /// Sends the refusals that are due, and quits once the input has ended and all is answered.
  void advance();

  Callbacks callbacks_;
  GameTracker& tracker_;
  std::deque<PendingAnswer> pending_;
  std::string position_error_;  ///< Empty unless the latest position was refused.
  PositionReader position_reader_;
  AnalysisDetector detector_;
  players::EngineProfile profile_;
  std::vector<uci::OptionChange> engine_options_;  ///< The latest value that the GUI gave for each.
  bool told_of_analysis_ = false;
  bool engine_has_analyse_mode_ = false;
  bool input_ended_ = false;
  bool quitting_ = false;
};

}  // namespace ajeeb::gui
