#pragma once

#include "bridge/host/rig.hpp"
#include "bridge/host/state_folder.hpp"

namespace ajeeb::host {

/// One table with its arm, kept on disk. Its process must hold the folder's lock.
class Host final : private arm::Observer {
 public:
  struct Listener {
    std::function<void(const Notice&)> on_notice;
    /// The status may have changed.
    std::function<void()> on_change;
    std::function<void()> on_settings_change;
  };

  /// Opens no port. Throws InputError if the saved state cannot be read.
  Host(platform::EventLoop& loop, StateFolder folder, Settings settings, Listener listener);
  ~Host() override;

  /// Makes this a daemon: opens the port at once.
  void serve();
  void change_arm(const ArmSettings& settings);

  [[nodiscard]] Welcome welcome() const;
  [[nodiscard]] Status status() const { return rig_->status(); }
  /// Whether the port has been opened, and the firmware has yet to answer.
  [[nodiscard]] bool connecting();
  Reply handle(table::Table::Visitor visitor, const Request& request);

 private:
  std::string carry_out(table::Table::Visitor visitor, const Request& request);
  std::string command_arm(const Request& request);
  void show(table::Table::Visitor visitor, const Showing& showing);
  std::string add_move(const std::string& move);
  void note_real_arm();

  void tell(const std::string& message) override;
  void on_change() override;
  void save() override;
  /// For changes that no motion depends on. A failure is reported once.
  void save_if_changed();

  platform::EventLoop& loop_;
  StateFolder folder_;
  Settings settings_;
  Listener listener_;
  bool daemon_ = false;

  SavedState state_;
  SavedState on_disk_;
  platform::Timer saving_;
  bool saving_fails_ = false;

  table::Table table_;

  std::optional<Rig> rig_;
};

}  // namespace ajeeb::host
