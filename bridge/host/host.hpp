#pragma once

#include "bridge/host/rig.hpp"
#include "bridge/host/saver.hpp"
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
    platform::Worker worker;
  };

  /// Opens no port. Throws InputError if the saved state cannot be read.
  Host(platform::Scheduler& scheduler, StateFolder folder, Settings settings, Wiring wiring);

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
  void settle(const Request& request, const OnSettled& reply) override;
  void confirm_stop() override { rig_->confirm_stop(); }

 private:
  void set_up_rig();
  std::string command_arm(const Request& request);
  void show(table::Table::Visitor visitor, const Showing& showing);
  [[nodiscard]] table::Identity identity_of(const table::Game& game, const Showing& showing) const;
  void put_game(std::unique_ptr<table::Game> game, table::Hands hands, bool doubt,
                table::Identity identity);
  /// Brings the saved state up to date with the match.
  void note_match();
  std::string add_move(const std::string& move);
  void note_real_arm();

  void tell(const std::string& message) override;
  void on_change() override;
  void save(OnSaved on_saved) override;

  platform::Scheduler& scheduler_;
  StateFolder folder_;
  Settings settings_;
  Wiring wiring_;
  bool daemon_ = false;

  SavedState state_;
  table::Table table_;
  Archive archive_;
  Saver saver_;
  std::unique_ptr<Rig> rig_;
  match::Match match_;
};

}  // namespace ajeeb::host
