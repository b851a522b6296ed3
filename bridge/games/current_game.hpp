#pragma once

#include <boost/describe.hpp>

#include "bridge/games/game.hpp"

namespace ajeeb::games {

/// The difference between two games: some plies taken back and then some played, or else a jump.
struct GameChange {
  static constexpr std::size_t most_taken_back = 2;

  bool another_game = false;  ///< It is a new game, even if the position is similar.
  bool jump = false;          ///< No short sequence of takebacks and moves connects the two.
  std::size_t taken_back = 0;
  std::vector<Snapshot> played;  ///< The position after each new ply.
};

/// Compares positions rather than move lists, because some GUIs restate the game from a later FEN.
[[nodiscard]] GameChange find_change(const Game& before, const Game& after);

/// Plays at most `plies` in `game` to reach `goal`, or leaves it as it was and returns false.
bool play_towards(Game& game, const Snapshot& goal, int plies);

/// The positions of `game` that come after `ply`.
[[nodiscard]] std::vector<Snapshot> snapshots_after(const Game& game, std::size_t ply);

/// For each side, whether a person makes its moves on the real board.
using MovedByHand = chess::ByColor<bool>;

/// Follows the current game, as the arm and the archive do. `show` must return at once, so that a
/// slow observer never delays a GUI or a player.
class GameObserver {
 public:
  virtual ~GameObserver() = default;
  virtual void show(const Game& game, const GameChange& change, MovedByHand by_hand) = 0;
};

/// Who plays the current game. `people` are those at the console and the page.
enum class GameOwner : std::uint8_t { gui, people, replay };
BOOST_DESCRIBE_ENUM(GameOwner, gui, people, replay)
/// The names in state.json.
inline constexpr std::array<std::string_view, 3> owner_names = {"gui", "console", "replay"};

/// The owner in a message, such as "a GUI".
[[nodiscard]] std::string describe(GameOwner owner);

/// The name in a roster for a player whose real name is not known.
inline constexpr const char* unnamed_person = "Person";

/// Whether a game continues the current game, as it does after a move or a takeback.
enum class GameIdentity : bool { same_game, another_game };

/// Identifies a connection to the host.
using ClientId = std::uint64_t;

/// Holds the current game, decides who may change it, and tells its observers of each change.
class CurrentGame {
 public:
  CurrentGame(std::unique_ptr<Game> game, GameOwner owner)
      : game_(std::move(game)), owner_(owner) {}

  [[nodiscard]] const Game& game() const { return *game_; }
  [[nodiscard]] GameOwner owner() const { return owner_; }
  [[nodiscard]] bool is_peoples_game() const { return owner_ == GameOwner::people; }
  /// Whether a GUI or a replay is playing now.
  [[nodiscard]] bool is_controlled() const { return controlling_.has_value(); }

  void add(GameObserver& observer) { observers_.push_back(&observer); }
  void remove(GameObserver& observer) { std::erase(observers_, &observer); }

  /// Gives control to a GUI or a replay until it leaves. Throws InputError if someone else is
  /// playing, or if that would end an unfinished game without `replace`.
  void take_control(ClientId client_id, GameOwner owner, bool replace);
  /// Like `take_control`, but for people, who all share the game.
  void give_to_people(bool replace);
  /// Keeps GUIs and replays from taking control until `client_id` leaves.
  void reserve(ClientId client_id) { reserving_ = client_id; }
  // Each of these throws InputError if its condition does not hold.
  void require_unreserved() const;
  void require_uncontrolled() const;
  void require_replaceable() const;

  void leave(ClientId client_id);

  /// Replaces the game, and tells every observer.
  void set_game(std::unique_ptr<Game> game, MovedByHand by_hand,
                GameIdentity identity = GameIdentity::same_game);

 private:
  void change_owner(GameOwner owner, bool replace);

  std::unique_ptr<Game> game_;
  GameOwner owner_;
  std::optional<ClientId> controlling_;
  std::optional<ClientId> reserving_;
  std::vector<GameObserver*> observers_;
};

[[nodiscard]] inline bool is_unfinished(const Game& game) {
  return game.plies() > 0 && !game.result();
}

}  // namespace ajeeb::games
