#include "bridge/robot/servo/simulated_arm.hpp"

#include "engine/text/words.hpp"

namespace ajeeb::robot {
namespace {

using platform::Milliseconds;

/// At full speed, other events get their turn after this many frames: some tens of microseconds.
constexpr int frames_in_a_burst = 250;

}  // namespace

class SimulatedArm::Port final : public platform::Channel {
 public:
  Port(SimulatedArm& arm, platform::Receiver receiver) : arm_(arm), receiver_(std::move(receiver)) {
    arm_.port_ = this;
  }
  ~Port() override {
    if (arm_.port_ == this) arm_.port_ = nullptr;
  }

  void write(std::string_view bytes) override {
    for (const char byte : bytes) arm_.controller_.receive(byte);
    arm_.schedule();
  }
  [[nodiscard]] platform::Receiver receiver() const { return receiver_; }

 private:
  SimulatedArm& arm_;
  platform::Receiver receiver_;
};

SimulatedArm::SimulatedArm(platform::Scheduler& scheduler,
                           const calibration::Calibration& calibration, const Layout& layout,
                           Speed speed, OnMishap on_mishap)
    : board_(calibration, layout),
      speed_(speed),
      on_mishap_(std::move(on_mishap)),
      controller_(fresh_controller()),
      frames_(scheduler),
      delivery_(scheduler) {}

std::unique_ptr<platform::Channel> SimulatedArm::connect(platform::Receiver receiver) {
  return std::make_unique<Port>(*this, std::move(receiver));
}

void SimulatedArm::lose_power() {
  controller_ = fresh_controller();
  board_.observe(controller_.pulses());
  controller_.announce();
  schedule();
}

firmware::Controller SimulatedArm::fresh_controller() {
  return {[](void* arm, const char* line) {
            static_cast<SimulatedArm*>(arm)->unsent_.emplace_back(text::trim(line));
          },
          this};
}

void SimulatedArm::schedule() {
  if (!unsent_.empty() && !delivery_.running())
    delivery_.start(Milliseconds(0), [this] { deliver(); });
  if (controller_.state() == firmware::State::moving && !frames_.running()) {
    frames_.start(Milliseconds(speed_ == 0 ? 0 : firmware::frame_milliseconds),
                  [this] { run_frames(); });
  }
}

void SimulatedArm::run_frames() {
  for (int left = speed_ == 0 ? frames_in_a_burst : speed_;
       left > 0 && controller_.state() == firmware::State::moving; --left) {
    controller_.advance_frame();
    if (const auto mishap = board_.observe(controller_.pulses())) on_mishap_(*mishap);
  }
  schedule();
}

void SimulatedArm::deliver() {
  for (const std::string& line : std::exchange(unsent_, {})) {
    if (port_ != nullptr) port_->receiver().on_line(line);
  }
}

}  // namespace ajeeb::robot
