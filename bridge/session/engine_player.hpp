#pragma once

#include "bridge/players/player.hpp"
#include "bridge/session/scene.hpp"
#include "bridge/session/search_planner.hpp"

namespace ajeeb::session {

/// How to start each engine, by its name in a `GameSettings`.
using Engines = std::map<std::string, platform::Opener>;

/// The chosen engine as a player, and the table's own as the adviser of people. The two are
/// separate processes, so that neither can pass on what only the other's player may know.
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
    GameSettings settings;
    const PlayOptions& play_options;
    Turn turn{};
    std::optional<int> share_of_clock;  ///< The most milliseconds that a move may take.
  };

  EnginePlayer(platform::Scheduler& scheduler, const Engines& engines,
               std::function<Situation()> situation, Listener listener);

  [[nodiscard]] std::string name() const override;
  [[nodiscard]] bool is_person() const override { return false; }
  void on_turn() override;
  void forget_position() override;

  /// Clears a fault, and starts the engines.
  void prepare();
  /// Throws InputError if the engine cannot grant `game_options` in that situation.
  void check(const GameOptions& game_options, const Situation& situation) const;

  /// Asks for advice to the person who is to move, if it is wanted and that has not been done.
  void advise();
  /// Advice is wanted until the position changes.
  void want_advice() { advice_wanted_ = true; }
  void forget_game();

  // By the scores that it gave with its latest moves.
  [[nodiscard]] bool thinks_it_is_ahead() const { return !scores_.empty() && scores_.back() > 0; }
  [[nodiscard]] bool accepts_draw() const;
  [[nodiscard]] bool offers_draw() const;

  [[nodiscard]] Opponent opponent() const;
  [[nodiscard]] std::vector<OpponentChoice> choices() const;
  [[nodiscard]] const std::vector<Suggestion>& advice() const { return advice_; }
  [[nodiscard]] bool advising() const { return advice_wanted_ && advice_.empty(); }

 private:
  enum class Role : bool { opponent, adviser };

  /// The table's own, if the configuration no longer lists the lineup's.
  [[nodiscard]] const std::string& name_in(const GameSettings& settings) const;
  [[nodiscard]] players::UciEngine& opposing() {
    return engines_.at(name_in(situation_().settings));
  }
  void ask(Role role, const Situation& situation, const players::EngineProfile& profile);
  void on_opponent_fault(const std::string& engine, const std::string& cause);
  void on_adviser_fault(const std::string& cause);

  std::function<Situation()> situation_;
  Listener listener_;
  std::map<std::string, players::UciEngine> engines_;
  players::UciEngine adviser_;
  std::map<std::string, std::string> faults_;  ///< By engine.
  std::vector<int> scores_;  ///< In centipawns, for each of its moves in this game.
  std::vector<Suggestion> advice_;
  bool advice_wanted_ = false;
  std::uint64_t game_number_ = 0;
};

}  // namespace ajeeb::session
