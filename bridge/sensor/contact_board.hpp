#pragma once

#include "bridge/platform/channel.hpp"
#include "bridge/platform/scheduler.hpp"
#include "bridge/sensor/board_sensor.hpp"

namespace ajeeb::sensor {

/// What the reed board and the DGT board share: each senses a piece that stands on a square, and
/// reports every change. This waits for the changes to end, and remembers which pieces were lifted.
class ContactBoard : public BoardSensor {
 public:
  void refresh() override;
  /// The squares that say otherwise are taken to be stuck, until they change.
  void relearn(const Layout& layout) override;
  [[nodiscard]] Preview preview() override;

 protected:
  /// How often a board is asked for all its squares, which also shows that it is still there.
  static constexpr platform::Milliseconds poll_period{1000};

  /// What each square senses. `pieces` is empty on a board that cannot tell them apart.
  struct Contacts {
    Bitboard occupied;
    Layout pieces = chess::empty_placement;
  };

  /// `silence` is the fault if the board says nothing for a few seconds.
  ContactBoard(platform::Scheduler& scheduler, Listener listener, std::string silence);

  void sense(const Contacts& contacts);
  void fail(const std::string& cause);
  /// Starts the time within which the board must say something.
  void await_board();
  [[nodiscard]] const std::optional<Contacts>& contacts() const { return contacts_; }

 private:
  [[nodiscard]] Reading reading() const;
  void note_changes(const Contacts& before, const Contacts& now);
  void wait_for_rest();

  Listener listener_;
  std::string silence_;
  platform::Timer resting_;
  platform::Timer silent_;
  std::optional<Contacts> contacts_;
  Bitboard occupied_at_rest_;
  Bitboard touched_;    ///< Since the latest reading.
  Bitboard exchanged_;  ///< Filled again while another piece was off the board.
  Bitboard stuck_;
};

}  // namespace ajeeb::sensor
