#pragma once

#include "bridge/robot/simulated_robot.hpp"

namespace ajeeb::test {

/// A USB cable to the simulated arm, which can be tampered with.
class Cable {
 public:
  Cable(platform::Scheduler& scheduler, robot::SimulatedRobot& arm)
      : arm_(arm), booting_(scheduler) {}

  std::unique_ptr<platform::Channel> open(platform::ByteReceiver receiver) {
    if (!plugged_in) throw std::runtime_error("no such device");
    auto end = std::make_unique<End>(*this, std::move(receiver));
    if (resets_when_opened) reset_board();
    return end;
  }

  void unplug() {
    plugged_in = false;
    if (end_ != nullptr) platform::ByteReceiver(end_->receiver).on_end("unplugged");
  }

  /// The board is deaf while it starts. Then come junk and two banners.
  void reset_board() {
    arm_.lose_power();
    booting_.start(boot_time, [this] {
      if (end_ != nullptr) end_->arrive(junk);
      if (end_ != nullptr) end_->port->write("??");
    });
  }

  /// Another process writes to the port.
  void interject(std::string_view bytes) {
    if (end_ != nullptr) end_->write(bytes);
  }

  bool plugged_in = true;
  /// As a Mega's, the boot loader starts its time again with each byte.
  bool boots_only_in_silence = false;
  bool resets_when_opened = false;
  platform::Milliseconds boot_time{2900};
  std::string junk = "\xFF\xF0 1 OK\r\n\x80\x14\x10";
  /// What becomes of bytes, in either direction.
  std::function<std::string(std::string)> noise = [](std::string bytes) { return bytes; };
  std::function<std::string(std::string)> noise_to_arm = [this](std::string bytes) {
    return noise(std::move(bytes));
  };

 private:
  struct End final : platform::Channel {
    End(Cable& of, platform::ByteReceiver to) : cable(of), receiver(std::move(to)) {
      cable.end_ = this;
    }
    ~End() override { cable.end_ = nullptr; }

    void write(std::string_view bytes) override {
      if (!cable.booting_.running()) return port->write(cable.noise_to_arm(std::string(bytes)));
      if (cable.boots_only_in_silence) cable.reset_board();
    }
    // The receiver may destroy this end, so a copy of it is called.
    void arrive(const std::string& bytes) const {
      platform::ByteReceiver(receiver).on_bytes(bytes);
    }

    Cable& cable;
    platform::ByteReceiver receiver;
    std::unique_ptr<platform::Channel> port =
        cable.arm_.connect({[this](std::string_view bytes) {
                              if (!cable.booting_.running())
                                arrive(cable.noise(std::string(bytes)));
                            },
                            {}});
  };

  robot::SimulatedRobot& arm_;
  platform::Timer booting_;
  End* end_ = nullptr;
};

}  // namespace ajeeb::test
