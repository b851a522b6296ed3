#pragma once

#include "bridge/games/current_game.hpp"
#include "bridge/platform/scheduler.hpp"
#include "bridge/robot/activity.hpp"
#include "bridge/robot/board_check.hpp"
#include "bridge/robot/robot.hpp"
#include "bridge/robot/simulated_person.hpp"

namespace ajeeb::robot {

/// Keeps the pieces on a board in step with the table's game, with the arm's help and a person's.
class BoardKeeper final : public games::GameObserver {
 public:
  /// With a `person`, the mirror never waits for a person.
  BoardKeeper(platform::Scheduler& scheduler, const Robot::Factory& make_robot, BoardRecord& record,
              Observer& observer, const games::Game& game, SimulatedPerson* person = nullptr);

  /// Opens the port, and takes up what is left to do. A new position or a command does this too.
  void start();
  /// Also brings the arm to its rest pose, if the board is in no doubt.
  void start_and_wake();
  void show(const games::Game& game, const games::GameChange& change,
            games::MovedByHand hands) override;
  /// The game may have gone on without the arm, so the next position needs a person's word.
  void lose_track() { out_of_step_ = true; }

  /// Whether a person who is asked to set up the board goes on being asked for that position, as
  /// moves are played. Otherwise they are asked for the latest, which a GUI shows them.
  void keep_setup_prompt(bool stands) { keeps_setup_prompt_ = stands; }

  void stop();
  /// The firmware has reported the stop to someone else.
  void confirm_stop();

  // The person's commands. Each returns its answer, or throws InputError.
  std::string resume();
  /// Also pauses, if the arm has moves to make.
  std::string park();
  /// The arm finishes the transfer in hand, and makes no other until `resume` or `reset`.
  std::string pause();
  std::string reset();
  std::string sync(const std::optional<Layout>& stated);
  /// The slots have been emptied, but for any spare queens.
  std::string sync_slots();
  /// The claw hovers there until the next move or command.
  std::string test(Square square);

  // For a sensor of the board.

  /// From now on the arm carries a piece only while `check` agrees with the record. Null ends that.
  void check_with(BoardCheck* check) { check_ = check; }
  /// What `check` sees may have changed.
  void on_sight() { advance(); }
  /// There is a reading. Returns false if the latest transfer must wait for a later one.
  bool check_transfer();
  /// A person has been seen to make the board so.
  void take_seen_board(const Layout& seen);
  /// The same for a promotion, whose pawn may have been left on the last rank, as in `with_pawn`.
  /// The arm exchanges a pawn that the sensor has recognised. Otherwise the person is asked.
  void take_seen_promotion(const Layout& promoted, const Layout& with_pawn, bool pawn_recognised);
  /// The board was seen to be wrong, and can no longer be seen.
  void doubt_board();
  [[nodiscard]] const BoardRecord& record() const { return record_; }

  [[nodiscard]] Activity activity() const;
  /// What the person should know or do now; empty if nothing.
  [[nodiscard]] std::string message() const;
  /// The same for front ends with words of their own. A prompt comes only once the arm is at rest.
  [[nodiscard]] std::vector<Notice> notices() const;
  /// Why the arm cannot be reached; empty if it can, or has not been tried.
  [[nodiscard]] const std::vector<Notice>& fault() const { return robot_->fault(); }
  [[nodiscard]] bool connecting() const { return robot_->connecting(); }
  [[nodiscard]] bool has_fetched() const { return robot_->has_fetched(); }
  /// The square at which the arm is working, if it is carrying a piece.
  [[nodiscard]] std::optional<Square> square_below_arm() const;
  /// Whether nothing more will happen without a new position or a person.
  [[nodiscard]] bool settled() const;

 private:
  void follow(const games::GameChange& change, games::MovedByHand hands);
  void follow_unconfirmed(const games::GameChange& change, games::MovedByHand hands);
  void jump_to(const games::Game& game, const games::GameChange& change, games::MovedByHand hands);
  void queue(const std::vector<games::Snapshot>& plies, games::MovedByHand hands);
  void ask_to_confirm() { record_.ask_to_confirm(game_layout_); }
  [[nodiscard]] std::string slots_believed() const;
  void require_not_halted() const;
  void believe(const Layout& layout);

  void advance();
  /// Each returns whether there may be more to do at once.
  bool take_step();
  bool pursue(const Layout& target);
  void carry(const Transfer& transfer);
  [[nodiscard]] bool awaits_check() const;
  [[nodiscard]] BoardCheck::Sight sight() const;
  void retry_or_halt(const Transfer& transfer);
  void note_motion();
  /// Drops the targets that a person has reached by making the board so.
  void catch_up_with(const Layout& seen);
  void note_move_by_hand();
  void hover();
  void end_test();
  [[nodiscard]] std::string answer(const std::string& text) const;
  [[nodiscard]] std::vector<Notice> halt_notices() const;
  [[nodiscard]] std::string prompt_text() const;
  /// A person has changed the squares in which these two differ.
  void hand_over(Layout before, const Layout& after);
  void reach_target();
  void wait_for_hands();
  /// Returns whether the arm is clear of the board.
  bool clear_the_board();
  bool arm_ready();
  void hold_if_reset_unattended();

  BoardRecord& record_;
  Observer& observer_;
  SimulatedPerson* person_;
  std::unique_ptr<Robot> robot_;
  platform::Timer hands_clearing_;

  Layout game_layout_;
  PlanFollower plan_follower_;
  struct Test {
    Square square;
    bool begun = false;
  };
  std::optional<Test> test_;

  BoardCheck* check_ = nullptr;
  /// The latest transfer, until the sensor has seen how it ended.
  struct Unchecked {
    Transfer transfer;
    Layout before;
    Storage storage_before;
  };
  std::optional<Unchecked> unchecked_;
  std::optional<Transfer> missed_;  ///< It has been tried once, and the piece has stayed.
  bool awaits_board_ = false;       ///< Only the sensor holds up the next transfer.

  std::optional<Notice> prompt_told_;
  Activity last_activity_ = Activity::offline;
  bool out_of_step_;
  bool keeps_setup_prompt_ = false;
  bool wake_wanted_ = false;
  bool unattended_ = false;  ///< The arm may come online when nobody expects it to move.
};

}  // namespace ajeeb::robot
