#pragma once

#include <cstdint>

#include "bridge/robot/arm_state.hpp"
#include "bridge/robot/notice.hpp"

namespace ajeeb::robot {

/// A position of the game that the board does not show yet.
struct Target {
  Layout layout = chess::empty_placement;
  bool by_hand = false;  ///< A person made this move on the board.

  bool operator==(const Target&) const = default;
};

/// A transfer that the controller may have begun, and has not reported as finished.
struct PendingTransfer {
  Transfer transfer;
  std::uint16_t number;
  bool lost = false;  ///< The controller was reset, so only a person can say how it ended.

  bool operator==(const PendingTransfer&) const = default;
};

/// Why the arm is halted. `kind` and `detail` are those of a `Notice`.
struct Halt {
  Notice::Kind kind = Notice::Kind::stopped;
  std::string detail;
  bool stop_unconfirmed = false;  ///< A stop was sent, and the controller has not confirmed it.

  bool operator==(const Halt&) const = default;
};

/// What a person has been asked to do.
enum class Question : std::uint8_t {
  none,
  set_up,  ///< Set up the board as `BoardRecord::reached`.
  /// Supply the pieces that the first target lacks. If that move was made by hand, it is a
  /// promotion, and the question is whether the pawn has been exchanged.
  piece
};

/// Which moves wait for `arm resume`. Each value includes the one before it.
enum class Hold : std::uint8_t {
  none,
  queued_moves,  ///< It ends by itself if no target is left.
  all_moves      ///< The person has paused the arm.
};

/// Everything that is known about one board and its arm. It is saved, since there may be no sensor.
struct BoardRecord {
  Layout believed = games::initial_layout();  ///< The pieces on the board, before `pending`.
  Storage storage;                            ///< The pieces in the slots, before `pending`.
  Layout reached = believed;                  ///< The game's position before the first target.
  std::deque<Target> targets;

  // Each of these three is ended by its own command, and outlasts the others. For example, an arm
  // that is stopped while it waits for a set-up must still wait for it once it is resumed.
  Question question = Question::none;
  Hold hold = Hold::none;
  std::optional<Halt> halt;

  std::uint32_t identity = 0;  ///< The number that the controller was given when it was last woken.
  std::optional<PendingTransfer> pending;

  /// The state of the arm. A halt comes before a question, and a question before a hold.
  [[nodiscard]] ArmState state() const;
  template <class State>
  [[nodiscard]] bool is() const {
    return std::holds_alternative<State>(state());
  }
  [[nodiscard]] bool needs_set_up() const { return question == Question::set_up; }
  [[nodiscard]] bool stop_unconfirmed() const { return halt && halt->stop_unconfirmed; }

  [[nodiscard]] const Layout& last_target() const {
    return targets.empty() ? reached : targets.back().layout;
  }
  /// What the board will hold once a person has answered `Question::piece`.
  [[nodiscard]] Layout once_helped() const;

  /// Drops the targets, and asks a person to set up the board as `game`.
  void ask_for_set_up(const Layout& game);
  /// Holds the targets that are queued. A pause stays in force.
  void hold_queued_moves();
  /// Halts the arm, or replaces the reason for its halt. An unconfirmed stop stays unconfirmed.
  void halt_for(Halt reason);
  /// Records that a stop has been sent.
  void note_stop();
  /// Records that the controller has confirmed the stop. Returns false if no stop awaited that.
  bool confirm_stop();
  /// Forgets the pending transfer, whose outcome will never be known.
  void abandon_pending();
  /// A person says that the board shows `stated`. `fresh` is the storage of a new game.
  void take_stated_board(const Layout& stated, const Storage& fresh);
  /// A person has changed the board from `before` to `after`. Marks as unknown the slots that they
  /// may have taken pieces from.
  void doubt_slots_used(const Layout& before, const Layout& after);

  /// Why the arm is halted, if it is. It is called stopped only once the controller has confirmed.
  [[nodiscard]] std::vector<Notice> halt_notices() const;
  /// What the arm waits for a person to do, apart from releasing a halt.
  [[nodiscard]] std::optional<Notice> prompt() const;
  /// The warning to give while the controller cannot be asked how the pending transfer ended.
  [[nodiscard]] std::optional<Notice> pending_warning() const;

  bool operator==(const BoardRecord&) const = default;

 private:
  [[nodiscard]] ArmState state_after_halt() const;
  /// Whether the set-up needs every piece of the set, so that the slots must be emptied.
  [[nodiscard]] bool asks_to_empty_slots() const;
  [[nodiscard]] Notice::Slots slots_advice() const;
  [[nodiscard]] Notice set_up_prompt() const;
  [[nodiscard]] Notice piece_prompt() const;
};

}  // namespace ajeeb::robot
