#pragma once

#include "bridge/table/change.hpp"

namespace ajeeb::table {

/// For each side, whether a person makes its moves on the real board.
using Hands = chess::ByColor<bool>;

/// Shows the table's game. It must return at once: a slow mirror never holds up a seat.
class Mirror {
 public:
  virtual ~Mirror() = default;
  virtual void show(const games::Game& game, const Change& change, Hands hands) = 0;
};

/// People play from the console and the page.
enum class Seat : std::uint8_t { gui, people, replay };
/// As they are saved.
inline constexpr std::array<std::string_view, 3> seat_names = {"gui", "console", "replay"};

/// "a GUI"
[[nodiscard]] std::string describe(Seat seat);

/// In a roster, a player whose name is not known.
inline constexpr const char* unnamed_person = "Person";

/// Whether a game goes on from the one on the table, as after a move or a takeback.
enum class Identity : bool { same_game, another_game };

/// One game, who may change it, and the mirrors that show it.
class Table {
 public:
  /// Tells apart those who come to the table.
  using ClientId = std::uint64_t;

  /// `owner` is the kind of seat that the game was played from.
  Table(std::unique_ptr<games::Game> game, Seat owner) : game_(std::move(game)), owner_(owner) {}

  [[nodiscard]] const games::Game& game() const { return *game_; }
  [[nodiscard]] Seat owner() const { return owner_; }
  /// Whether a GUI or a replay is playing now.
  [[nodiscard]] bool driven() const { return driver_.has_value(); }

  void add(Mirror& mirror) { mirrors_.push_back(&mirror); }
  void remove(Mirror& mirror) { std::erase(mirrors_, &mirror); }

  /// Makes a GUI or a replay the driver until it leaves. Throws InputError if another is playing,
  /// or if it would end an unfinished game without `replace`.
  void take_seat(ClientId client_id, Seat seat, bool replace);
  /// The same for people, who share the table with each other.
  void seat_people(bool replace);
  /// Keeps drivers away until `client_id` leaves.
  void reserve(ClientId client_id) { reserving_ = client_id; }
  // Each throws InputError.
  void require_unreserved() const;
  void require_no_driver() const;
  void require_replaceable() const;

  void leave(ClientId client_id);
  /// The game with a move that a GUI never sent. Throws InputError.
  [[nodiscard]] std::unique_ptr<games::Game> game_with_missed_move(std::string_view move) const;

  /// Shows it on every mirror.
  void set_game(std::unique_ptr<games::Game> game, Hands hands,
                Identity identity = Identity::same_game);

 private:
  void change_owner(Seat seat, bool replace);

  std::unique_ptr<games::Game> game_;
  Seat owner_;
  std::optional<ClientId> driver_;
  std::optional<ClientId> reserving_;
  std::vector<Mirror*> mirrors_;
};

[[nodiscard]] inline bool is_unfinished(const games::Game& game) {
  return game.plies() > 0 && !game.result();
}

}  // namespace ajeeb::table
