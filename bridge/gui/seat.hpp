#pragma once

#include "bridge/gui/saved_defaults.hpp"
#include "bridge/host/client.hpp"
#include "bridge/stop/button.hpp"
#include "engine/chess/game.hpp"
#include "engine/uci/options.hpp"

namespace ajeeb::gui {

/// A GUI's place at the table, and the `Arm` options. Whatever goes wrong here is told to the
/// person, and never holds up the GUI's game.
class Seat {
 public:
  using Tell = std::function<void(const std::string&)>;

  /// Joins the table, or hosts it. What it has to say waits for `greet`.
  Seat(platform::EventLoop& loop, const host::StateFolder& folder,
       host::RequestedSettings requested, Tell tell);

  /// The engine that the table's host has chosen.
  [[nodiscard]] const platform::Command& engine() const { return settings_.engine; }
  [[nodiscard]] uci::Options options();
  /// Says which arm this is, and what went wrong in joining.
  void greet();
  /// For the reader of the GUI's lines, so that `Arm Stop` does not wait its turn.
  [[nodiscard]] platform::BackgroundReader::Preview preview() { return stop_.preview(); }
  /// For the record of the game.
  void name_engine(const std::string& name) { engine_name_ = name; }
  /// As GameTracker::Show.
  void show(const games::Game& game, std::optional<chess::Color> engine, bool begins);
  /// Whether the process may end with no position unsent, and no work of its own arm left.
  [[nodiscard]] bool finished();

 private:
  /// Whether `value` is only a saved default of the GUI's, and so gives way to what was stated.
  bool overruled(const std::string& option, const std::string& value);
  void request_setting(std::optional<std::string> host::RequestedSettings::*what,
                       const std::string& value);
  void set_enabled(bool enabled);
  void press_stop();
  void press(host::ArmCommand command);
  [[nodiscard]] games::Tags players() const;
  /// Tells a remark of the table's, and how a GUI's user can answer it.
  void pass_on(const host::Remark& remark);
  bool rejoin();
  void send_update();
  void on_shown(const host::Reply& reply, bool began);
  void on_lost();
  void on_welcome();
  /// Tells and logs `message`, unless it was the last to be told.
  void report(const std::string& message, const std::vector<robot::Notice>& notices = {});

  host::RequestedSettings requested_;
  host::Settings settings_;
  /// By option: what the person has given on a command line or in a configuration.
  std::map<std::string, std::string> stated_;
  SavedDefaults saved_defaults_;
  Tell tell_;
  host::Client client_;
  stop::Button stop_;
  std::vector<host::ArmCommand> pressed_after_stop_;
  platform::Timer retry_;
  std::string engine_name_ = "Engine";
  chess::ByColor<bool> engine_sides_{};  ///< Those that it has been asked to play in this game.

  std::optional<host::GameUpdate> unsent_update_;  ///< The latest, until the host has answered it.
  std::string joining_fault_;
  std::string last_told_;
  bool enabled_ = true;
  bool greeted_ = false;
  bool doubt_ = false;
  /// The host has yet to hear that a game has begun. It is said once, and again only if that
  /// update is refused or lost.
  bool begins_ = false;
  int beginnings_unanswered_ = 0;
  bool driving_ = false;
  int retries_left_ = 0;
};

}  // namespace ajeeb::gui
