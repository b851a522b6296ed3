#pragma once

#include "bridge/games/current_game.hpp"

namespace ajeeb::players {

/// Whoever plays one side of a game session. A player that finds its own moves is made with a
/// function to call with each; no member waits for one.
class Player {
 public:
  virtual ~Player() = default;

  /// For the game's record. It is empty while it is not known.
  [[nodiscard]] virtual std::string name() const = 0;
  /// Whether its moves, takebacks and resignation come as requests from the console or a page.
  [[nodiscard]] virtual bool is_person() const = 0;
  /// The player is to move. This may be called again for the same position.
  virtual void on_turn() = 0;
  /// The position has changed, so a move for the old one is no longer wanted.
  virtual void forget_position() = 0;
};

/// Someone whose game a server referees. The server decides what comes of each request, and tells
/// the table.
class RemotePlayer : public Player {
 public:
  [[nodiscard]] bool is_person() const final { return false; }
  void on_turn() final {}
  void forget_position() final {}

  /// False if the server cannot be asked, or has long been out of reach.
  [[nodiscard]] virtual bool is_followed() const = 0;
  // The person at the table does these. Each throws InputError.
  /// Offers, accepts or claims a draw, or else declines one.
  virtual void hear_draw(bool wanted) = 0;
  virtual void hear_resignation() = 0;
};

/// Someone at the console, a page or a Minecraft world.
class Person final : public Player {
 public:
  [[nodiscard]] std::string name() const override { return games::unnamed_person; }
  [[nodiscard]] bool is_person() const override { return true; }
  void on_turn() override {}
  void forget_position() override {}
};

}  // namespace ajeeb::players
