#pragma once

#include <cstdint>

#include "bridge/robot/activity.hpp"
#include "bridge/robot/plan.hpp"

namespace ajeeb::robot {

/// A position of the game that the board has yet to show.
struct Target {
  Layout layout = chess::empty_placement;
  bool by_hand = false;  ///< A person made this move on the board.

  bool operator==(const Target&) const = default;
};

/// A transfer that the firmware may have begun, and has not been seen to finish.
struct PendingTransfer {
  Transfer transfer;
  std::uint16_t number;
  bool lost = false;  ///< The firmware was reset meanwhile, so only a person can say how it ended.

  bool operator==(const PendingTransfer&) const = default;
};

/// All that is known of one board and its arm. The arm has no sensors, so this is kept on disk.
struct BoardRecord {
  Layout believed = games::initial_layout();  ///< What stands on the board, but for `pending`.
  Storage storage;                            ///< Likewise, in the slots.
  Layout reached = believed;  ///< The latest position of the game that it dealt with.
  std::deque<Target> targets;
  /// A person may have rearranged the board, and has been asked to make it `reached`.
  bool unconfirmed = false;
  bool asking = false;  ///< A person has been asked for the pieces that the first target lacks.

  bool held = false;    ///< The targets wait for `arm resume`.
  bool paused = false;  ///< So do any that are yet to come.

  std::string halt;               ///< Why the arm is halted; empty if it is not.
  bool stop_unconfirmed = false;  ///< The firmware has not said that it is stopped.
  std::uint32_t identity = 0;     ///< Given to the firmware when it was last woken.
  std::optional<PendingTransfer> pending;

  [[nodiscard]] const Layout& last_target() const {
    return targets.empty() ? reached : targets.back().layout;
  }
  /// Gives up the targets, until a person has said what stands on the board.
  void ask_to_confirm(const Layout& game);
  /// A person has asked for a stop.
  void note_stop();
  /// Nobody will learn how the transfer ended.
  void abandon_pending();
  /// A person says that they have arranged the board so. `fresh` is the storage of a new game.
  void take_stated_board(const Layout& stated, const Storage& fresh);

  [[nodiscard]] Wait waits_for() const;
  /// Empty unless it is asking.
  [[nodiscard]] std::vector<Request> requests() const;
  /// Whether the board that is to be confirmed needs every man, and so none in the slots.
  [[nodiscard]] bool asks_to_empty_slots() const;

  // Each is empty if there is nothing to say.

  /// Why the arm is halted. It is called stopped only once the firmware has said so.
  [[nodiscard]] std::string halt_message() const;
  /// What the arm waits for a person to do. A list of requests has a line for each.
  [[nodiscard]] std::string prompt() const;
  /// For when the firmware cannot be asked.
  [[nodiscard]] std::string pending_warning() const;

  bool operator==(const BoardRecord&) const = default;
};

inline constexpr std::string_view stopped_on_request =
    "The arm is stopped. 'arm resume' lets it go on.";
inline constexpr std::string_view stopped_unasked =
    "The arm was stopped at its own end, as by its button. 'arm resume' lets it go on.";
inline constexpr std::string_view cut_the_power =
    "The arm has NOT confirmed the stop, and may still be moving. Cut the power now.";

/// "queen", or in checkers "king".
[[nodiscard]] std::string spare_name(const Layout& layout);

/// Joins those that are not empty.
[[nodiscard]] std::string sentences(std::vector<std::string> parts);

}  // namespace ajeeb::robot
