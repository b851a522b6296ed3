#pragma once

#include <memory>

#include "bridge/platform/scheduler.hpp"
#include "bridge/robot/board_record.hpp"
#include "bridge/robot/observer.hpp"

namespace ajeeb::robot {

/// A stop that the robot has not confirmed by then is reported as failed.
inline constexpr platform::Milliseconds time_to_confirm_stop{1000};

/// A machine that carries pieces from place to place. It knows nothing of games. It keeps a
/// BoardRecord in agreement with what it has done, and halts whenever it cannot be sure where a
/// piece is. No member waits for the machine.
class Robot {
 public:
  /// What every robot is made with.
  struct Context {
    BoardRecord& record;
    Observer& observer;
    /// Is called whenever any answer below may have changed.
    std::function<void()> on_event;
  };
  using Factory = std::function<std::unique_ptr<Robot>(Context)>;

  virtual ~Robot() = default;

  // The connection.

  /// Opens the port, unless that has been done.
  virtual void connect() = 0;
  [[nodiscard]] virtual bool online() const = 0;
  /// True between the first attempt to connect and its outcome.
  [[nodiscard]] virtual bool connecting() const = 0;
  /// Why it is not online. It is empty if the robot is, or has not tried.
  [[nodiscard]] virtual const std::vector<Notice>& fault() const = 0;
  /// Whether its controller has restarted since the robot last moved.
  [[nodiscard]] virtual bool was_reset() const = 0;

  // Motion.

  /// Whether a motion may begin now. If the robot only has to be woken first, this does that.
  virtual bool get_ready() = 0;
  /// When the transfer ends, the record's `pending` is cleared and its `believed` board is updated.
  virtual void carry(const Transfer& transfer) = 0;
  virtual void park() = 0;
  /// Goes to just above a square, so that a person can check the calibration.
  virtual void hover_over(Square square) = 0;
  /// Limits later motions to `percent` of the full speed.
  virtual void limit_speed(int percent) = 0;

  /// Whether it is moving or has yet to answer, or a motion waits for the disk.
  [[nodiscard]] virtual bool working() const = 0;
  [[nodiscard]] virtual bool moving() const = 0;
  /// Whether it has taken hold of the piece of the record's `pending`.
  [[nodiscard]] virtual bool has_fetched() const = 0;
  /// Whether the end of a transfer has yet to reach the disk.
  [[nodiscard]] virtual bool saving_ending() const = 0;
  /// Whether it is clear of the board: parked, or never woken.
  [[nodiscard]] virtual bool out_of_the_way() const = 0;

  // The stop.

  /// The record says that the stop is unconfirmed, until the controller reports it.
  virtual void stop() = 0;
  /// Someone else has heard that report.
  virtual void confirm_stop() = 0;
  /// Whether the report may still come in time.
  [[nodiscard]] virtual bool stopping() const = 0;
  /// While it is at rest: it makes no motion until `resume`.
  virtual void halt_at_rest(Halt reason) = 0;
  /// A transfer that was lost is taken to have been undone by the person.
  virtual void resume() = 0;

  /// Where it was last heard to be. It is asked again, for the next call.
  [[nodiscard]] virtual std::optional<calibration::FullPose> look_up_pose() = 0;

  // What its calibration says.

  /// The slots as they are when a game with these pieces begins.
  [[nodiscard]] virtual Storage fresh_storage(const Layout& layout) const = 0;
  /// Whether the square's place is only fitted, and nobody has looked at it.
  [[nodiscard]] virtual bool is_unverified(Square square) const = 0;

  // For teaching.

  /// It takes effect in `get_ready`.
  virtual void recalibrate(const calibration::Workspace& workspace) = 0;
  /// Lifts, travels and lowers. The claw is as `to` has it already.
  virtual void visit(const calibration::FullPose& to) = 0;
  /// A small step, straight there if the robot allows that.
  virtual void jog(const calibration::FullPose& from, const calibration::FullPose& to) = 0;
};

}  // namespace ajeeb::robot
