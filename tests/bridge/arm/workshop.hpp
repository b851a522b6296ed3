#pragma once

#include "bridge/arm/arm_mirror.hpp"
#include "bridge/arm/driver.hpp"
#include "bridge/table/chess_game.hpp"
#include "calibration/default_profile.hpp"
#include "tests/bridge/arm/cable.hpp"
#include "tests/support/games.hpp"
#include "tests/support/manual_clock.hpp"

namespace ajeeb::test {

inline calibration::Calibration profile_with_bins_only() {
  calibration::Calibration profile = calibration::default_profile();
  profile.slots = {};
  return profile;
}

/// A mirror that takes its arm to be real, with the simulated one at the end of a cable that can be
/// tampered with. The test is the person.
class Workshop final : private arm::Observer {
 public:
  explicit Workshop(calibration::Calibration profile = profile_with_bins_only())
      : profile_(std::move(profile)) {
    saved_.storage = arm::Storage::fresh(profile_);
    restart_bridge();
  }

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
    mirror.emplace(clock_,
                   arm::Driver::factory(clock_, {[this](platform::Receiver receiver) {
                                                   return cable.open(std::move(receiver));
                                                 },
                                                 profile_}),
                   record_, static_cast<arm::Observer&>(*this), table_.game());
    table_.add(*mirror);
  }

  [[nodiscard]] std::string slots() const { return arm.board().storage().text(); }
  [[nodiscard]] std::string believed_slots() const { return record_.storage.text(); }
  [[nodiscard]] std::string board() const { return to_fen(arm.board().layout()); }
  [[nodiscard]] std::string activity() const {
    return std::string(text::name_in(arm::activity_names, mirror->activity()));
  }
  void save() { saved_ = record_; }

 private:
  void save(OnSaved on_saved) override {
    if (disk_full) return on_saved("the disk is full");
    save();
    on_saved(std::nullopt);
  }
  void tell(const std::string& message) override { told += message + '\n'; }
  void on_change() override {}

  ManualClock clock_;
  calibration::Calibration profile_;
  table::Table table_{table::make_game({}), table::Seat::gui};
  arm::BoardRecord record_;
  arm::BoardRecord saved_;

 public:
  bool disk_full = false;

  std::string told;
  std::string mishaps;
  arm::SimulatedArm arm{clock_, profile_, table::initial_layout(), 1,
                        [this](const std::string& mishap) { mishaps += mishap + '\n'; }};
  Cable cable{clock_, arm};
  std::optional<arm::ArmMirror> mirror;
};

}  // namespace ajeeb::test
