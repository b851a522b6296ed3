#pragma once

#include "bridge/session/play_context.hpp"
#include "bridge/session/request.hpp"
#include "bridge/session/scene.hpp"

namespace ajeeb::session {

/// One way to run a game for the people at the board: `LocalPlay` or `OnlinePlay`.
/// An action that is not allowed throws InputError, and changes nothing.
class PlayMode {
 public:
  virtual ~PlayMode() = default;

  /// Plays a move that a person has typed, or made on a page.
  virtual void play(const std::string& typed) = 0;
  /// Follows a sensor: takes the game back to its first `kept` plies, and then plays `moves`.
  virtual void follow_board(std::size_t kept, const std::vector<std::string>& moves) = 0;
  /// Records a result that the players have signalled on the board.
  virtual void end_from_board(games::Ending ending) = 0;
  /// Offers, accepts, claims or declines a draw. Returns a reply for the person, which may be
  /// empty.
  virtual std::string draw(const Draw& request) = 0;
  virtual void resign(std::optional<games::Side> side) = 0;
  virtual void undo() = 0;
  virtual void advise() = 0;

  /// Is called after every change, to start whatever is now due, such as the engine's search.
  virtual void advance() {}
  /// The sides whose moves people enter.
  [[nodiscard]] virtual chess::ByColor<bool> sides_moved_by_people() const = 0;
  /// The tags to export with the current game, including the players' names.
  [[nodiscard]] virtual games::Tags roster() const = 0;
  virtual void add_to(Scene& scene) const = 0;
  virtual void add_to(SavedSession& saved) const = 0;
};

}  // namespace ajeeb::session
