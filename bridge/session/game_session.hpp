#pragma once

#include "bridge/session/local_play.hpp"
#include "bridge/session/online_play.hpp"

namespace ajeeb::session {

/// The game that people play, which the console, every page and the sensor share. It keeps track
/// of who is present, begins and loads games, and passes all play to the active `PlayMode`.
/// A function that refuses a request throws InputError, and changes nothing.
class GameSession {
 public:
  struct Callbacks {
    Engines engines;
    /// Replaces the current game, and informs the arm.
    std::function<void(NextGame)> set_game;
    /// Shows a message to everyone.
    std::function<void(const std::string&)> tell;
    /// There is a new scene.
    std::function<void()> on_change;
  };

  /// `own_pieces_by_default` is true if the bridge was started with `--arm-plays engine`.
  GameSession(platform::Scheduler& scheduler, games::CurrentGame& current_game,
              const SavedSession& saved, bool own_pieces_by_default, const Callbacks& callbacks);

  /// Returns the reply.
  std::string handle(games::ClientId client_id, const Request& request);
  /// Sets the opponent, and the options that apply while no console is open.
  void configure(const GameOptions& options, PlayOptions play_options);
  /// "I move my own pieces" is in the configuration file now, so the saved state drops it.
  void forget_own_pieces() { context_.own_pieces.forget(); }
  void leave(games::ClientId client_id);
  /// Shows the game of a GUI or a replay, which has already taken control. Any `commentary` is
  /// on its last move.
  void set_external_game(NextGame next, const players::Commentary& commentary = {});
  /// Adds a move that the bridge was never told of, such as a GUI's last one.
  void add_missed_move(const std::string& move);

  // A sensor of the board calls these.

  /// Counts the board as present, so that the engine replies with no console or page open.
  void join_from_board();
  /// Takes the game back to its first `kept` plies, and then plays `moves`.
  void follow_board(std::size_t kept, const std::vector<std::string>& moves);
  /// Begins another game of the same kind. `start` is a FEN, or empty for the usual position.
  void begin_from_board(const std::string& start);
  /// Records a result that the players have signalled on the board.
  void end_from_board(games::Ending ending);
  [[nodiscard]] games::MovedByHand sides_moved_by_people() const {
    return mode().sides_moved_by_people();
  }
  /// Increases with every change of the current game.
  [[nodiscard]] std::uint64_t revision() const { return revision_; }

  [[nodiscard]] std::shared_ptr<const Scene> scene() const;
  /// Announces a new scene, although the game has not changed.
  void refresh_scene();
  [[nodiscard]] SavedSession saved() const;
  [[nodiscard]] const std::optional<OnlineSummary>& online() const { return online_.summary(); }
  [[nodiscard]] LocalPlay& local_play() { return local_; }
  [[nodiscard]] OnlinePlay& online_play() { return online_; }

 private:
  [[nodiscard]] PlayMode& mode() { return online() ? static_cast<PlayMode&>(online_) : local_; }
  [[nodiscard]] const PlayMode& mode() const {
    return online() ? static_cast<const PlayMode&>(online_) : local_;
  }
  void join(games::ClientId client_id);
  void open_console(games::ClientId client_id, const GameOptions& options,
                    PlayOptions play_options);
  void begin(const GameOptions& options, const PlayOptions& play_options, chess::Rng& rng);
  void load(const games::GameRecord& record, GameOptions options);
  /// Checks that `game` can be played locally with `settings`, and then applies those settings.
  void apply_settings(const games::Game& game, GameSettings settings, const GameOptions& options,
                      const PlayOptions& play_options);
  /// Under "Match me", the level for a game with `settings` that follows the current one.
  [[nodiscard]] std::optional<MatchedLevel> matched_level(const GameSettings& settings) const;
  /// Lets the play mode start whatever is due, and announces a new scene.
  void advance();

  PlayContext context_;
  LocalPlay local_;
  OnlinePlay online_;
  LevelMatcher matcher_;
  std::function<void()> on_change_;
  std::optional<games::ClientId> console_;
  chess::Rng rng_{chess::Rng::fresh_seed()};
  std::uint64_t revision_ = 1;
  std::uint64_t game_number_ = 1;
  mutable std::shared_ptr<const Scene> scene_;  ///< Cached until the next change.
  mutable EntryCache entries_;
};

}  // namespace ajeeb::session
