#pragma once

#include <filesystem>
#include <fstream>

#include "bridge/host/host.hpp"
#include "bridge/table/chess_game.hpp"
#include "calibration/file.hpp"
#include "tests/bridge/arm/cable.hpp"
#include "tests/support/files.hpp"
#include "tests/support/games.hpp"
#include "tests/support/manual_clock.hpp"

namespace ajeeb::test {

/// A Host on a real state folder, in simulated time. It takes the simulated arm for a real one.
class Household {
 public:
  explicit Household(const std::string& calibration = "default")
      : profile(calibration::load(calibration)), settings_{{"/dev/arm", calibration}} {
    std::filesystem::create_directory(folder());
    start_bridge();
  }

  [[nodiscard]] std::filesystem::path folder() const { return files_ / "state"; }
  void pass_seconds(double seconds) {
    clock_.pass(platform::Milliseconds(static_cast<int>(seconds * 1000)));
  }

  std::string ask(host::Verb verb) { return host->handle(visitor_, {verb}); }
  void show(const chess::Game& game, table::Hands hands = {}) {
    host->handle(visitor_, {.verb = host::Verb::show,
                            .showing = {table::Seat::gui, table::ChessGame(game).record(), hands}});
  }
  /// As when a GUI's engine dies: its bridge leaves the table, and another comes.
  void change_gui() {
    ask(host::Verb::leave);
    ++visitor_;
  }

  /// What a Host saves as it ends is undone.
  void kill_bridge() {
    const bool saved = std::filesystem::exists(folder() / "state.json");
    const std::string state = saved ? contents_of(folder() / "state.json") : "";
    const bool outdated = std::filesystem::exists(folder() / "outdated");
    host.reset();
    std::filesystem::remove(folder() / "state.json");
    std::filesystem::remove(folder() / "outdated");
    if (saved) std::ofstream(folder() / "state.json") << state;
    if (outdated) std::ofstream(folder() / "outdated") << "";
  }
  void start_bridge() {
    const platform::Opener open = [this](platform::Receiver receiver) {
      return cable.open(std::move(receiver));
    };
    host.emplace(
        clock_, host::StateFolder(folder()), settings_,
        host::Host::Wiring{[open](const std::string&) { return platform::Opener(open); },
                           [this](const host::Message& message) {
                             if (const auto* const notice = std::get_if<host::Notice>(&message))
                               told += notice->text + '\n';
                           },
                           [] {}});
  }

  void set_disk_full(bool full) const {
    std::filesystem::remove(folder() / "state.json.new");
    if (full) std::filesystem::create_symlink("/dev/full", folder() / "state.json.new");
  }

  const calibration::Calibration profile;
  std::string told;
  std::string mishaps;

 private:
  TempFolder files_;
  ManualClock clock_;
  host::Settings settings_;
  table::Table::Visitor visitor_ = 1;

 public:
  arm::SimulatedArm arm{clock_, profile, table::initial_layout(), 1,
                        [this](const std::string& mishap) { mishaps += mishap + '\n'; }};
  Cable cable{clock_, arm};
  std::optional<host::Host> host;
};

}  // namespace ajeeb::test
