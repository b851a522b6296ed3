#pragma once

#include <set>

#include "bridge/review/blunder_check.hpp"
#include "bridge/session/engine_player.hpp"
#include "bridge/session/request.hpp"

namespace ajeeb::session {

/// The game that people play at the table, against an engine, each other or someone online. The
/// console and every page share it. The engine moves, and the clocks run, only while one of them is
/// there.
class GameSession {
 public:
  using ClientId = games::ClientId;

  struct Callbacks {
    Engines engines;
    /// Puts a game on the table. With `doubt`, the real board may not be as anyone believes.
    std::function<void(std::unique_ptr<games::Game>, games::MovedByHand, bool doubt,
                       games::GameIdentity)>
        put_game;
    std::function<void(const std::string&)> tell;
    /// There is a new scene.
    std::function<void()> on_change;
  };

  /// Whether people move their own pieces on the real board.
  struct OwnPieces {
    bool now = false;
    /// They have chosen so at the table. A command line's choice is not kept for the next time.
    bool remembered = false;
  };

  /// What is saved of the game, beside its record.
  struct Progress {
    std::optional<ClockTimes> clocks;
    std::optional<OnlineSummary> online;
    bool is_loaded = false;  ///< It is a file's game, and nobody has played on from it yet.
  };

  GameSession(platform::Scheduler& scheduler, games::CurrentGame& current_game,
              GameSettings settings, OwnPieces own_pieces, const Progress& progress,
              Callbacks callbacks);

  /// Returns the answer. Throws InputError to refuse, and then changes nothing.
  std::string handle(ClientId client_id, const Request& request);
  /// Sets the opponent, and what holds while no console says otherwise. Throws InputError.
  void configure(const GameOptions& game_options, PlayOptions play_options);
  void leave(ClientId client_id);
  /// Someone else has changed the table's game.
  void on_other_game(games::GameIdentity identity);

  /// While the arm moves or a prompt is open, the clocks stand still.
  void hold_clocks(bool held);
  /// Whether a clock is running whose time only this table keeps.
  [[nodiscard]] bool runs_own_clock() const {
    return !online_ && clocks_.times() && clocks_.times()->running;
  }

  // For the client of a server.

  /// It plays the other side of each game online, for as long as the session lasts.
  void seat_remote(players::RemotePlayer& remote) { remote_ = &remote; }
  /// Has the pieces set up for a game that is yet to be found. Throws InputError.
  void await_online_game(bool replace);
  void stop_awaiting();
  /// Throws InputError.
  void show_online(const OnlineGame& online);
  void show_lobby(Lobby lobby);
  [[nodiscard]] const std::optional<OnlineSummary>& online() const { return online_; }
  /// Throws InputError while a game online is being found or played. One that has no clocks, or can
  /// no longer be followed, may be left.
  void require_offline() const;

  // For a sensor of the board. Those that change the game throw InputError, and then change
  // nothing.

  /// Someone is at the board, so the engine answers with no console or page open.
  void join_from_board();
  /// Takes the game back to its first `kept` plies, and plays `moves`.
  void follow_board(std::size_t kept, const std::vector<std::string>& moves);
  /// Ends the game, and begins another of its kind. `start` is a FEN, or empty for the usual one.
  void begin_from_board(const std::string& start);
  /// Records the result that the players have signalled on the board.
  void end_from_board(games::Ending ending);
  [[nodiscard]] games::MovedByHand sides_moved_by_people() const {
    return chooses_for_engine() ? games::MovedByHand{true, true} : settings_.sides();
  }
  /// As the scene has it.
  [[nodiscard]] std::uint64_t revision() const { return revision_; }

  [[nodiscard]] std::shared_ptr<const Scene> scene() const;
  [[nodiscard]] const GameSettings& settings() const { return settings_; }
  [[nodiscard]] Progress progress() const;
  [[nodiscard]] OwnPieces own_pieces() const { return own_pieces_; }
  /// Whose pieces people move on the real board.
  [[nodiscard]] games::MovedByHand moved_by_hand() const {
    return own_pieces_.now ? settings_.sides() : games::MovedByHand{};
  }

 private:
  void join(ClientId client_id);
  void open_console(ClientId client_id, const GameOptions& game_options, PlayOptions play_options);
  void begin(const GameOptions& game_options, const PlayOptions& play_options, chess::Rng& rng);
  void load(const games::GameRecord& record, GameOptions game_options);
  void adopt(std::unique_ptr<games::Game> game, GameSettings settings,
             const GameOptions& game_options, const PlayOptions& play_options,
             games::GameIdentity identity = games::GameIdentity::another_game,
             const std::optional<ClockTimes>& times = {});
  void follow_hands(const GameOptions& game_options);
  void undo();
  void redo();
  void advise();

  // game_session_moves.cpp
  void play_typed(const std::string& typed);
  void play_for_engine(const std::string& move);
  void play(const std::string& move);
  [[nodiscard]] bool warns() const;
  /// `game` is as it was before `move`.
  void check_for_blunder(const games::Game& game, const std::string& move, bool made);
  void answer_warning(bool is_sure);
  std::string draw(const Draw& request);
  void resign(const Resign& resignation);
  void on_clock_alarm();
  void end(games::Ending ending);
  /// What a longer game means for the clocks and for an offer of a draw.
  void note_moves(const games::Game& next);
  void run_clocks();
  /// The side of the person who asks something: with two people, the side to move.
  [[nodiscard]] games::Side asking_side() const;

  [[nodiscard]] bool is_online() const { return online_ && !online_->over; }
  [[nodiscard]] bool chooses_for_engine() const { return play_options().advise && !online_; }
  [[nodiscard]] std::string pgn() const;
  /// Its roster, with any player that it does not name.
  [[nodiscard]] games::Tags with_players(const games::Game& game) const;
  /// Names our players in a game that they have moved in or ended. A loaded game becomes a new one
  /// of theirs, with today's date.
  void enter_players(games::Game& game);

  void require_revision(SeenRevision revision) const;
  void require_our_game() const;
  void require_unended() const;
  void require_persons_turn() const;
  /// A person may go on from the end of a loaded game, whatever result its file gives.
  [[nodiscard]] bool has_ended() const;
  [[nodiscard]] bool may_be_set_back_by_hand(const games::Game& next) const;
  [[nodiscard]] bool can_undo() const;
  [[nodiscard]] Turn turn() const;
  /// Who plays that side, by the lineup.
  [[nodiscard]] const players::Player& player(games::Side side) const;
  [[nodiscard]] players::Player& player(games::Side side);
  void forget_position();
  [[nodiscard]] const PlayOptions& play_options() const {
    return console_ ? console_->play_options : play_options_;
  }
  [[nodiscard]] EnginePlayer::Situation situation() const;

  void put(std::unique_ptr<games::Game> game, games::MovedByHand by_hand, bool doubt = false,
           games::GameIdentity identity = games::GameIdentity::same_game);
  /// Tells the player whose turn it is, and announces the scene.
  void go_on();

  struct Console {
    ClientId client_id;
    PlayOptions play_options;
  };

  games::CurrentGame& current_game_;
  Callbacks callbacks_;
  GameSettings settings_;
  OwnPieces own_pieces_;
  bool is_loaded_;
  PlayOptions play_options_;
  std::optional<Console> console_;
  std::set<ClientId> present_;
  chess::Rng rng_{chess::Rng::fresh_seed()};
  std::vector<games::GameRecord> undone_;
  std::uint64_t revision_ = 1;
  std::uint64_t game_number_ = 1;
  mutable std::shared_ptr<const Scene> scene_;  ///< Made when someone looks.
  players::Person person_;
  EnginePlayer engine_;

  Clocks clocks_;
  Clocks first_move_;  ///< Counts down a server's deadline for a first move.
  bool clocks_held_ = false;
  std::optional<games::Side> draw_offer_;
  bool draw_declined_ = false;
  review::BlunderCheck blunder_check_;
  std::optional<Warning> warning_;
  platform::Timer warning_lapse_;

  players::RemotePlayer* remote_ = nullptr;
  std::optional<OnlineSummary> online_;
  Lobby lobby_;
};

}  // namespace ajeeb::session
