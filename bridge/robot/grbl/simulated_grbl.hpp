#pragma once

#include "bridge/robot/grbl/protocol.hpp"
#include "bridge/robot/simulated_robot.hpp"

namespace ajeeb::robot::grbl {

/// A stand-in for GRBL 1.1 with homing and soft limits on. It knows the lines that the bridge
/// sends, and moves at an even speed.
class SimulatedGrbl final : public SimulatedRobot {
 public:
  SimulatedGrbl(platform::Scheduler& scheduler, const Setup& setup);

  [[nodiscard]] Outputs outputs() const override;
  [[nodiscard]] bool is_moving() const override;

  Settings settings;

 private:
  enum class Mode : std::uint8_t {
    running,  ///< Or idle.
    slowing,
    held,
    homing,
    alarming,  ///< For half a second after an alarm, it hears nothing.
    locked,
    critical  ///< It hears nothing but a reset.
  };
  struct Move {
    calibration::Pose target;
    double feed = 0;
  };

  void receive(char byte) override;
  void advance_frame() override;
  void restart() override;
  [[nodiscard]] std::optional<calibration::FullPose> full_pose() const override;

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

  calibration::Gripper::Output output_;
  Mode mode_ = Mode::locked;
  calibration::Pose position_;  ///< Where the machine really is.
  calibration::Pose origin_;    ///< Where GRBL takes its zero to be.
  std::deque<Move> moves_;
  int frames_left_ = 0;  ///< Of slowing, or of an alarm.
  int alarm_ = 0;
  bool owes_answer_ = false;  ///< To a line that was broken off.
  double feed_ = 0;
  bool coolant_ = false;
  bool spindle_ = false;

  std::string received_;
  std::optional<double> dwell_left_;  ///< In seconds, once the moves have ended.
};

}  // namespace ajeeb::robot::grbl
