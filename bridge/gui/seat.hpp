#pragma once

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
  Seat(platform::EventLoop& loop, const host::StateFolder& folder, settings::Values requested,
       Tell tell);

  /// The engine that the table's host has chosen.
  [[nodiscard]] const platform::Command& engine() const { return settings_.engine; }
  /// Their defaults never depend on the arguments or on a running bridge, and overrule neither. A
  /// GUI may therefore save the defaults and send them back, and any other value is a choice.
  [[nodiscard]] uci::Options options();
  /// Says which arm this is, and what went wrong in joining.
  void greet();
  /// For the reader of the GUI's lines, so that `Arm Stop` does not wait its turn.
  [[nodiscard]] platform::BackgroundReader::Preview preview() { return stop_.preview(); }
  /// For the record of the game.
  void name_engine(const std::string& name) { engine_name_ = name; }
  /// As GameTracker::Show.
  void show(const games::Game& game, std::optional<chess::Color> engine, bool begins);
  /// As GameTracker::Hold.
  void hold_for_analysis();
  /// Whether the process may end with no position unsent, and no work of its own arm left.
  [[nodiscard]] bool finished();

 private:
  void choose_port(const std::string& name);
  void choose_calibration(const std::string& name);
  void choose_arm_plays(host::ArmPlays plays);
  /// Takes the GUI's choice of a device or a file, unless the arguments have named another.
  void choose_unless_stated(const std::string& option, const std::string& what,
                            const std::string& value);
  void request_setting(const std::string& what, const std::optional<std::string>& value);
  /// Whether the person has asked for the port `sim` or `none`.
  [[nodiscard]] bool wants_no_real_arm() const;
  /// Whether they have, and another bridge runs the table with a real arm. If so, it tells them.
  bool keeps_off_real_arm();
  /// Rejoins, and returns whether enough is known of the table to send it moves and commands.
  bool reach_table();
  void stop_driving();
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

  settings::Values stated_;     ///< On the command line or in a configuration file.
  settings::Values requested_;  ///< The same, with the GUI's choices.
  host::Settings settings_;
  /// By the arguments, or else by the bridge that runs the table.
  host::ArmPlays stated_arm_plays_ = host::ArmPlays::both;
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
  bool welcomed_ = false;  ///< The host of this connection has said which arm it has.
  bool doubt_ = false;
  /// The host has yet to hear that a game has begun. It is said once, and again only if that
  /// update is refused or lost.
  bool begins_ = false;
  int beginnings_unanswered_ = 0;
  bool driving_ = false;
  int retries_left_ = 0;
};

}  // namespace ajeeb::gui
