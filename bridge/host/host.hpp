#pragma once

#include "bridge/host/archive.hpp"
#include "bridge/host/rig.hpp"
#include "bridge/host/service.hpp"
#include "bridge/host/state_folder.hpp"
#include "bridge/match/match.hpp"

namespace ajeeb::host {

/// One table with its arm, kept on disk. Its process must hold the folder's lock.
class Host final : public Service, private arm::Observer {
 public:
  struct Wiring {
    Rig::FindPort find_port;
    /// To every guest.
    std::function<void(const Message&)> broadcast;
    /// The status or the scene may have changed.
    std::function<void()> on_change;
    platform::Opener spawn_engine;
  };

  /// Opens no port. Throws InputError if the saved state cannot be read.
  Host(platform::Scheduler& scheduler, StateFolder folder, Settings settings, Wiring wiring);
  ~Host() override;

  /// Makes this a daemon: opens the port at once.
  void serve();
  void change_arm(const ArmSettings& settings);
  [[nodiscard]] match::Match& match() { return match_; }

  [[nodiscard]] Welcome welcome() const override;
  [[nodiscard]] Status status() const override { return rig_->status(); }
  [[nodiscard]] std::shared_ptr<const match::Scene> scene() const override {
    return match_.scene();
  }
  /// Whether the port has been opened, and the firmware has yet to answer.
  [[nodiscard]] bool connecting();
  std::string handle(table::Table::Visitor visitor, const Request& request) override;

 private:
  void set_up_rig();
  std::string command_arm(const Request& request);
  void show(table::Table::Visitor visitor, const Showing& showing);
  void put_game(std::unique_ptr<table::Game> game, table::Hands hands, bool doubt);
  /// Brings the saved state up to date with the match.
  void note_match();
  std::string add_move(const std::string& move);
  void note_real_arm();

  void tell(const std::string& message) override;
  void on_change() override;
  void save() override;
  /// For changes that no motion depends on. A failure is reported once.
  void save_if_changed();
  /// Returns the cause, if it fails.
  [[nodiscard]] std::optional<std::string> write_state();

  platform::Scheduler& scheduler_;
  StateFolder folder_;
  Settings settings_;
  Wiring wiring_;
  bool daemon_ = false;

  SavedState state_;
  std::optional<SavedState> on_disk_;  ///< Nothing while saving fails.
  platform::Timer saving_;
  bool failure_told_ = false;
  bool archive_failure_told_ = false;

  table::Table table_;
  Archive archive_;
  std::unique_ptr<Rig> rig_;
  match::Match match_;
};

}  // namespace ajeeb::host
