#pragma once

#include "bridge/arm/arm_mirror.hpp"
#include "bridge/arm/simulated_arm.hpp"
#include "bridge/table/chess_game.hpp"
#include "calibration/default_profile.hpp"
#include "tests/support/games.hpp"
#include "tests/support/manual_clock.hpp"

namespace ajeeb::test {

/// A mirror that takes its arm to be real, with the simulated one at the end of a cable that can be
/// tampered with. The test is the person.
class Workshop final : private arm::Observer {
 public:
  Workshop() { restart_bridge(); }

  void show(const chess::Game& game, table::Hands hands = {}) {
    table_.set_game(std::make_unique<table::ChessGame>(game), hands);
  }
  void show(const std::string& moves, table::Hands hands = {}) { show(game_of(moves), hands); }
  void pass_seconds(double seconds) {
    clock_.pass(platform::Milliseconds(static_cast<int>(seconds * 1000)));
  }
  void finish() { pass_seconds(900); }

  /// As after a kill: only what was saved is known.
  void restart_bridge() {
    if (mirror) table_.remove(*mirror);
    mirror.reset();
    record_ = saved_;
    mirror.emplace(
        clock_,
        arm::Driver::Setup{
            [this](platform::Receiver receiver) { return open(std::move(receiver)); }, profile_},
        record_, static_cast<arm::Observer&>(*this), table_.game());
    table_.add(*mirror);
  }

  void unplug() {
    plugged_in = false;
    if (cable_ != nullptr) platform::Receiver(cable_->receiver).on_end("unplugged");
  }

  [[nodiscard]] std::string board() const { return to_fen(arm.board().layout()); }
  [[nodiscard]] std::string activity() const {
    return std::string(text::name_in(arm::activity_names, mirror->activity()));
  }
  void save() override {
    if (disk_full) throw std::runtime_error("the disk is full");
    saved_ = record_;
  }

 private:
  struct Cable final : platform::Channel {
    Cable(Workshop& in, platform::Receiver to) : workshop(in), receiver(std::move(to)) {
      workshop.cable_ = this;
    }
    ~Cable() override { workshop.cable_ = nullptr; }
    void write(std::string_view bytes) override { port->write(workshop.noise(std::string(bytes))); }

    Workshop& workshop;
    platform::Receiver receiver;
    std::unique_ptr<platform::Channel> port =
        workshop.arm.connect({[this](const std::string& line) {
                                platform::Receiver(receiver).on_line(workshop.noise(line));
                              },
                              {}});
  };

  std::unique_ptr<platform::Channel> open(platform::Receiver receiver) {
    if (!plugged_in) throw std::runtime_error("no such device");
    return std::make_unique<Cable>(*this, std::move(receiver));
  }
  void tell(const std::string& message) override { told += message + '\n'; }
  void on_change() override {}

  ManualClock clock_;
  calibration::Calibration profile_ = calibration::default_profile();
  table::Table table_{table::make_game({}), table::Seat::gui};
  arm::BoardRecord record_;
  arm::BoardRecord saved_;
  Cable* cable_ = nullptr;

 public:
  bool plugged_in = true;
  bool disk_full = false;
  std::function<std::string(std::string)> noise = [](std::string bytes) { return bytes; };
  std::string told;
  std::string mishaps;
  arm::SimulatedArm arm{clock_, profile_, table::initial_layout(), 1,
                        [this](const std::string& mishap) { mishaps += mishap + '\n'; }};
  std::optional<arm::ArmMirror> mirror;
};

}  // namespace ajeeb::test
