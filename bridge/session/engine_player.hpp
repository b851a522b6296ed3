#pragma once

#include "bridge/players/player.hpp"
#include "bridge/session/scene.hpp"
#include "bridge/session/search_planner.hpp"

namespace ajeeb::session {

/// The table's engine as a player, and as the adviser of people. The two are separate processes, so
/// that neither can pass on what only the other's player may know.
class EnginePlayer final : public players::Player {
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

  EnginePlayer(platform::Scheduler& scheduler, const platform::Opener& spawn,
               std::function<Situation()> situation, Listener listener);

  [[nodiscard]] std::string name() const override { return opponent().name; }
  [[nodiscard]] bool is_person() const override { return false; }
  void on_turn() override;
  void forget_position() override;

  /// Clears a fault, and starts the opponent.
  void prepare();
  /// Throws InputError if the engine cannot grant `game_options` in that situation.
  void check(const GameOptions& game_options, const Situation& situation) const;

  /// Asks for advice to the person who is to move, if it is wanted and that has not been done.
  void advise();
  /// Advice is wanted until the position changes.
  void want_advice() { advice_wanted_ = true; }
  void forget_game() { ++game_number_; }

  [[nodiscard]] Opponent opponent() const;
  [[nodiscard]] const std::vector<Suggestion>& advice() const { return advice_; }
  [[nodiscard]] bool advising() const { return advice_wanted_ && advice_.empty(); }

 private:
  enum class Role : bool { opponent, adviser };

  void ask(Role role, const Situation& situation, const players::EngineProfile& profile);
  void on_opponent_fault(const std::string& cause);
  void on_adviser_fault(const std::string& cause);

  std::function<Situation()> situation_;
  Listener listener_;
  players::UciEngine opponent_;
  players::UciEngine adviser_;
  std::string fault_;
  std::vector<Suggestion> advice_;
  bool advice_wanted_ = false;
  std::uint64_t game_number_ = 0;
};

}  // namespace ajeeb::session
