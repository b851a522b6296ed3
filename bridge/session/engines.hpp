#pragma once

#include "bridge/session/scene.hpp"
#include "bridge/session/search_planner.hpp"

namespace ajeeb::session {

/// The table's opponent and its adviser. They are two processes, so that neither can pass on what
/// only the other's player may know.
class Engines {
 public:
  struct Listener {
    std::function<void(const std::string& move)> on_move;
    /// Anything that a member below returns may have changed.
    std::function<void()> on_change;
    std::function<void(const std::string&)> tell;
  };

  /// What they are to think about. It is read only during a call.
  struct Situation {
    const games::Game& game;
    const Lineup& lineup;
    const PlayOptions& play_options;
    Turn turn;
  };

  Engines(platform::Scheduler& scheduler, const platform::Opener& spawn, Listener listener);

  /// Clears a fault, and starts the opponent.
  void prepare();
  /// Throws InputError if the engine cannot grant `game_options` in that situation.
  void check(const GameOptions& game_options, const Situation& situation) const;

  /// Asks for what the turn needs, unless that has been done.
  void think(const Situation& situation);
  /// Has `think` advise the person, until the position changes.
  void want_advice() { advice_wanted_ = true; }
  /// Drops all thought about the position.
  void forget_position();
  void forget_game() { ++game_number_; }

  [[nodiscard]] Opponent opponent(const Situation& situation) const;
  [[nodiscard]] const std::vector<Suggestion>& advice() const { return advice_; }
  [[nodiscard]] bool advising() const { return advice_wanted_ && advice_.empty(); }

 private:
  enum class Role : bool { opponent, adviser };

  void ask(Role role, const Situation& situation, const players::EngineProfile& profile);
  void on_opponent_fault(const std::string& cause);
  void on_adviser_fault(const std::string& cause);

  Listener listener_;
  players::EnginePlayer opponent_;
  players::EnginePlayer adviser_;
  std::string fault_;
  std::vector<Suggestion> advice_;
  bool advice_wanted_ = false;
  std::uint64_t game_number_ = 0;
};

}  // namespace ajeeb::session
