#pragma once

#include "bridge/controllers/grbl/protocol.hpp"
#include "bridge/robot/simulated_robot.hpp"

namespace ajeeb::controllers::grbl {

/// Simulates GRBL 1.1 and its relatives, with homing and soft limits on. It understands only the
/// commands that the bridge sends, and moves at a constant speed.
class SimulatedGrbl final : public robot::SimulatedRobot {
 public:
  enum class Firmware : std::uint8_t {
    grbl,
    grbl_forced_origin,  ///< Built with HOMING_FORCE_SET_ORIGIN.
    grbl_hal,  ///< Set to force the origin, to number its alarms, and to report while it homes.
    fluid_nc   ///< Each axis is configured with the calibration's range.
  };

  /// Simulates stock GRBL if the calibration's ranges allow that, and otherwise FluidNC.
  SimulatedGrbl(platform::Scheduler& scheduler, const Setup& setup);

  /// Starts again with that firmware. `homing_directions` is $23: a bit for each axis that homes at
  /// its negative end.
  void install(Firmware firmware, int homing_directions);

  [[nodiscard]] Outputs outputs() const override;
  [[nodiscard]] bool is_moving() const override;

  Settings settings;

 private:
  enum class Mode : std::uint8_t {
    running,  ///< Or idle.
    slowing,
    held,
    homing,
    alarming,  ///< For half a second after an alarm, it ignores all input.
    locked,
    critical  ///< It obeys nothing but a reset.
  };
  struct Move {
    calibration::Pose target;
    double feed = 0;
  };

  void receive(char byte) override;
  void advance_frame() override;
  void restart() override;
  [[nodiscard]] std::optional<calibration::FullPose> full_pose() const override;

  [[nodiscard]] double homed_position(calibration::Joint axis) const;
  [[nodiscard]] std::pair<double, double> soft_limits(calibration::Joint axis) const;
  [[nodiscard]] bool reports_at_any_time() const {
    return firmware_ == Firmware::grbl_hal || firmware_ == Firmware::fluid_nc;
  }
  void say(const std::string& line) { send(line + "\r\n"); }
  /// A line such as "[MSG:Reset to continue]". Only FluidNC names the level.
  void say_message(std::string_view level, std::string_view text);
  void report();
  void hold();
  void reset();
  void raise_alarm(int code);
  void start_afresh();
  void take_lines();
  /// Each returns the answer, or nothing if that comes later.
  std::optional<std::string> execute_command(const std::string& line);
  std::optional<std::string> execute_gcode(const std::string& line);
  std::optional<std::string> queue_move(const calibration::Pose& target);
  void advance_move();

  Firmware firmware_ = Firmware::grbl;
  Mode mode_ = Mode::locked;
  calibration::Pose position_;  ///< Where the machine really is.
  calibration::Pose origin_;    ///< Where GRBL believes that its zero is.
  std::deque<Move> moves_;
  int frames_left_ = 0;  ///< Until slowing or alarming ends.
  int alarm_ = 0;
  bool owes_answer_ = false;  ///< An interrupted line still gets its "ok".
  double feed_ = 0;
  bool coolant_ = false;
  bool spindle_ = false;

  std::string received_;
  std::optional<double> dwell_left_;  ///< In seconds, once the moves have ended.
};

}  // namespace ajeeb::controllers::grbl
