#pragma once

#include "tests/end_to_end/bridge_fixture.hpp"

namespace ajeeb::test {

/// What a process holds.
struct ResourceUsage {
  long resident_kilobytes = 0;
  long open_files = 0;
  long children = 0;
};

/// Games for one daemon, from each kind of seat in turn: a GUI, the console, a page and a replay.
class Workload {
 public:
  /// After so many, each seat has had each of the games that it can play.
  static constexpr int round = 12;

  /// Throws std::runtime_error if a game goes wrong.
  void play(int games);
  /// Once the arm has finished, and those who have left are forgotten.
  [[nodiscard]] ResourceUsage resource_usage() const;
  [[nodiscard]] long games_kept() const;

 private:
  void play_in_gui() const;
  void play_at_console(const std::string& kind) const;
  void play_on_page(const std::string& kind) const;
  void replay() const;

  BridgeFixture fixture_;
  std::unique_ptr<Program> daemon_ = fixture_.serve({"--movetime", "1"});
  int played_ = 0;
};

}  // namespace ajeeb::test
