#pragma once

#include "bridge/host/guest.hpp"
#include "bridge/uci/saved_defaults.hpp"
#include "engine/chess/game.hpp"
#include "engine/uci/options.hpp"

namespace ajeeb::gui {

/// A GUI's place at the table, and the `Arm` options. Whatever goes wrong here is told to the
/// person, and never holds up the GUI's game.
class Seat {
 public:
  using Tell = std::function<void(const std::string&)>;

  /// Joins the table, or hosts it. What it has to say waits for `greet`.
  Seat(platform::EventLoop& loop, const host::StateFolder& folder, host::Wishes wishes, Tell tell);

  /// The engine that the table's host has chosen.
  [[nodiscard]] const platform::Command& engine() const { return settings_.engine; }
  [[nodiscard]] uci::Options options();
  /// Says which arm this is, and what went wrong in joining.
  void greet();
  /// As Follower::Show.
  void show(const table::Game& game, std::optional<chess::Color> engine, bool begins);
  /// Whether the process may end with no position unsent, and no work of its own arm left.
  [[nodiscard]] bool finished();

 private:
  /// Whether `value` is only a saved default of the GUI's, and so gives way to what was stated.
  bool overruled(const std::string& option, const std::string& value);
  void wish(std::optional<std::string> host::Wishes::*what, const std::string& value);
  void set_enabled(bool enabled);
  void press(host::Verb verb);
  bool rejoin();
  void send_showing();
  void on_shown(const host::Reply& reply, bool began);
  void on_lost();
  void on_welcome();
  /// Tells and logs `message`, unless it was the last to be told.
  void report(const std::string& message);

  host::Wishes wishes_;
  host::Settings settings_;
  /// By option: what the person has given on a command line or in a configuration.
  std::map<std::string, std::string> stated_;
  SavedDefaults saved_defaults_;
  Tell tell_;
  host::Guest guest_;
  platform::Timer retry_;

  std::optional<host::Showing> unshown_;  ///< The latest, until the host has answered it.
  std::string joining_fault_;
  std::string last_told_;
  bool enabled_ = true;
  bool greeted_ = false;
  bool doubt_ = false;
  /// The host has yet to hear that a game has begun. It is said once, and again only if that
  /// showing is refused or lost.
  bool begins_ = false;
  int beginnings_unanswered_ = 0;
  bool driving_ = false;
  int retries_left_ = 0;
};

}  // namespace ajeeb::gui
