#pragma once

#include <cstdint>

#include "bridge/robot/notice.hpp"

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

/// Why the arm is halted, as a `Notice` has it.
struct Halt {
  Notice::Kind kind = Notice::Kind::stopped;
  std::string detail;

  bool operator==(const Halt&) const = default;
};

/// All that is known of one board and its arm. There may be no sensor, so this is kept on disk.
struct BoardRecord {
  Layout believed = games::initial_layout();  ///< What stands on the board, but for `pending`.
  Storage storage;                            ///< Likewise, in the slots.
  Layout reached = believed;  ///< The latest position of the game that it dealt with.
  std::deque<Target> targets;
  /// A person may have rearranged the board, and has been asked to make it `reached`.
  bool unconfirmed = false;
  /// A person has been asked for the pieces that the first target lacks. If they made that move by
  /// hand, it is a promotion, and they have been asked whether they have exchanged the pawn.
  bool asking = false;

  bool held = false;    ///< The targets wait for `arm resume`.
  bool paused = false;  ///< So do any that are yet to come.

  std::optional<Halt> halt;
  bool stop_unconfirmed = false;  ///< The firmware has not said that it is stopped.
  std::uint32_t identity = 0;     ///< Given to the firmware when it was last woken.
  std::optional<PendingTransfer> pending;

  [[nodiscard]] const Layout& last_target() const {
    return targets.empty() ? reached : targets.back().layout;
  }
  /// What the board will hold once a person has done what they are asked for the first target.
  [[nodiscard]] Layout once_helped() const;
  /// Gives up the targets, until a person has said what stands on the board.
  void ask_to_confirm(const Layout& game);
  /// A person has asked for a stop.
  void note_stop();
  /// Nobody will learn how the transfer ended.
  void abandon_pending();
  /// A person says that they have arranged the board so. `fresh` is the storage of a new game.
  void take_stated_board(const Layout& stated, const Storage& fresh);

  /// A person has changed the board from `before` to `after`, and may have taken pieces for that
  /// from the slots.
  void doubt_slots_used(const Layout& before, const Layout& after);

  /// Whether the board that is to be confirmed needs every man, and so none in the slots.
  [[nodiscard]] bool asks_to_empty_slots() const;

  /// Why the arm is halted, if it is. It is called stopped only once the firmware has said so.
  [[nodiscard]] std::vector<Notice> halt_notices() const;
  /// What the arm waits for a person to do.
  [[nodiscard]] std::optional<Notice> prompt() const;
  /// For when the firmware cannot be asked how a transfer ended.
  [[nodiscard]] std::optional<Notice> pending_warning() const;

  bool operator==(const BoardRecord&) const = default;
};

}  // namespace ajeeb::robot
