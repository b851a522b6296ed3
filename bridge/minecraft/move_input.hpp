#pragma once

#include "bridge/minecraft/board_builder.hpp"
#include "bridge/session/scene.hpp"

namespace ajeeb::minecraft {

/// Turns hits on squares into moves. It knows no rules, only the moves that a scene offers.
class MoveInput {
 public:
  struct Outcome {
    std::string chat;
    /// The move to play, if any. It may be illegal, and the game then replies with the reason.
    std::string move;
  };

  Outcome hit(chess::Square square, const session::Scene& scene);
  /// Puts back any piece that the player has picked up.
  void clear() { *this = {}; }

  [[nodiscard]] Picture picture(const session::Scene& scene) const;

 private:
  Outcome pick_up(const std::string& square, const session::Scene& scene);
  Outcome go_to(const std::string& square, const session::Scene& scene);
  Outcome finish(const games::MoveDescription& description);

  std::vector<std::string> path_;  ///< The lifted piece is shown over the last of these squares.
  /// Moves that differ only in what the piece becomes, by the square that shows each.
  std::map<std::string, games::MoveDescription> choices_;
};

/// A sentence about what the game is waiting for, such as "It is white's move."
[[nodiscard]] std::string status_text(const session::Scene& scene);

}  // namespace ajeeb::minecraft
