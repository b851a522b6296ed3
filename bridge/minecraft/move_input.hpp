#pragma once

#include "bridge/minecraft/board_builder.hpp"
#include "bridge/session/scene.hpp"

namespace ajeeb::minecraft {

/// Turns hits on squares into moves. It knows no rules, only the moves that a scene offers.
class MoveInput {
 public:
  struct Outcome {
    std::string chat;
    /// To be played. It may be illegal, and then the table gives the reason.
    std::string move;
  };

  Outcome hit(chess::Square square, const session::Scene& scene);
  /// Lets go of any piece.
  void clear() { *this = {}; }

  [[nodiscard]] Picture picture(const session::Scene& scene) const;

 private:
  Outcome pick_up(const std::string& square, const session::Scene& scene);
  Outcome go_to(const std::string& square, const session::Scene& scene);
  Outcome finish(const games::MoveDescription& description);

  std::vector<std::string> path_;  ///< The piece in hand is over the last square.
  /// Moves that differ only in what the piece becomes, by the square that shows each.
  std::map<std::string, games::MoveDescription> choices_;
};

/// What the table waits for, as "It is white's move."
[[nodiscard]] std::string standing(const session::Scene& scene);

}  // namespace ajeeb::minecraft
