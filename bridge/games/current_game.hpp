#pragma once

#include <boost/describe.hpp>

#include "bridge/games/game_change.hpp"

namespace ajeeb::games {

/// For each side, whether a person makes its moves on the real board.
using MovedByHand = chess::ByColor<bool>;

/// Shows the table's game. It must return at once: a slow mirror never holds up a seat.
class GameObserver {
 public:
  virtual ~GameObserver() = default;
  virtual void show(const Game& game, const GameChange& change, MovedByHand by_hand) = 0;
};

/// People play from the console and the page.
enum class GameOwner : std::uint8_t { gui, people, replay };
BOOST_DESCRIBE_ENUM(GameOwner, gui, people, replay)
/// As they are saved.
inline constexpr std::array<std::string_view, 3> owner_names = {"gui", "console", "replay"};

/// "a GUI"
[[nodiscard]] std::string describe(GameOwner owner);

/// In a roster, a player whose name is not known.
inline constexpr const char* unnamed_person = "Person";

/// Whether a game goes on from the one on the table, as after a move or a takeback.
enum class GameIdentity : bool { same_game, another_game };

/// Identifies a connection to the host.
using ClientId = std::uint64_t;

/// One game, who may change it, and the mirrors that show it.
class CurrentGame {
 public:
  /// `owner` is the kind of seat that the game was played from.
  CurrentGame(std::unique_ptr<Game> game, GameOwner owner)
      : game_(std::move(game)), owner_(owner) {}

  [[nodiscard]] const Game& game() const { return *game_; }
  [[nodiscard]] GameOwner owner() const { return owner_; }
  /// Whether a GUI or a replay is playing now.
  [[nodiscard]] bool is_controlled() const { return controlling_.has_value(); }

  void add(GameObserver& observer) { observers_.push_back(&observer); }
  void remove(GameObserver& observer) { std::erase(observers_, &observer); }

  /// Makes a GUI or a replay the driver until it leaves. Throws InputError if another is playing,
  /// or if it would end an unfinished game without `replace`.
  void take_control(ClientId client_id, GameOwner owner, bool replace);
  /// The same for people, who share the table with each other.
  void give_to_people(bool replace);
  /// Keeps drivers away until `client_id` leaves.
  void reserve(ClientId client_id) { reserving_ = client_id; }
  // Each throws InputError.
  void require_unreserved() const;
  void require_uncontrolled() const;
  void require_replaceable() const;

  void leave(ClientId client_id);
  /// The game with a move that a GUI never sent. Throws InputError.
  [[nodiscard]] std::unique_ptr<Game> game_with_missed_move(std::string_view move) const;

  /// Shows it on every mirror.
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
