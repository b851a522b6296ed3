#include "bridge/robot/simulated_robot.hpp"

namespace ajeeb::robot {

class SimulatedRobot::Port final : public platform::Channel {
 public:
  Port(SimulatedRobot& robot, platform::ByteReceiver receiver)
      : robot_(robot), receiver_(std::move(receiver)) {
    robot_.port_ = this;
  }
  ~Port() override {
    if (robot_.port_ == this) robot_.port_ = nullptr;
  }

  void write(std::string_view bytes) override {
    for (const char byte : bytes) robot_.receive(byte);
    robot_.schedule();
  }
  [[nodiscard]] platform::ByteReceiver receiver() const { return receiver_; }

 private:
  SimulatedRobot& robot_;
  platform::ByteReceiver receiver_;
};

SimulatedRobot::SimulatedRobot(platform::Scheduler& scheduler, const Setup& setup)
    : board_(setup.workspace, setup.layout),
      speed_(setup.speed),
      on_mishap_(setup.on_mishap),
      frames_(scheduler),
      delivery_(scheduler) {}

std::unique_ptr<platform::Channel> SimulatedRobot::connect(platform::ByteReceiver receiver) {
  return std::make_unique<Port>(*this, std::move(receiver));
}

void SimulatedRobot::lose_power() {
  restart();
  observe();
  schedule();
}

void SimulatedRobot::observe() {
  if (const auto mishap = board_.observe(full_pose())) on_mishap_(*mishap);
  on_frame();
}

void SimulatedRobot::schedule() {
  if (!unsent_.empty() && !delivery_.running()) delivery_.start({}, [this] { deliver(); });
  if (is_moving() && !frames_.running())
    frames_.start(speed_ == 0 ? platform::Milliseconds() : frame_period, [this] { run_frames(); });
}

void SimulatedRobot::run_frames() {
  // At full speed, other events get a turn after this many frames, which take tens of microseconds.
  constexpr int frames_in_a_burst = 250;
  for (int left = speed_ == 0 ? frames_in_a_burst : speed_; left > 0 && is_moving(); --left) {
    advance_frame();
    observe();
  }
  schedule();
}

void SimulatedRobot::deliver() {
  for (const std::string& bytes : std::exchange(unsent_, {})) {
    if (port_ != nullptr) port_->receiver().on_bytes(bytes);
  }
}

}  // namespace ajeeb::robot
