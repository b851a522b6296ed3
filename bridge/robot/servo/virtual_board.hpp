#pragma once

#include "bridge/robot/simulated_person.hpp"
#include "calibration/calibration.hpp"
#include "firmware/ajeeb_arm/src/core/pulses.h"

namespace ajeeb::robot {

/// The pieces under a simulated arm. It is shown the servo pulses and nothing else, so it moves a
/// piece only if the arm really would.
class VirtualBoard final : public SimulatedPerson {
 public:
  VirtualBoard(calibration::Calibration calibration, const Layout& layout)
      : calibration_(std::move(calibration)),
        layout_(layout),
        storage_(Storage::fresh(calibration_)) {}

  /// Takes one frame. Returns what a real arm would have done wrong in it, if anything.
  std::optional<std::string> observe(const firmware::Pulses& pulses);
  [[nodiscard]] const Layout& layout() const { return layout_; }
  /// What is in the claw.
  [[nodiscard]] Piece held() const { return held_; }
  [[nodiscard]] const Storage& storage() const { return storage_; }

  void put(Square square, Piece piece) override { layout_[square] = piece; }
  void arrange(const Layout& layout) override;
  void stock(const Storage& storage) override { storage_ = storage; }

 private:
  /// The square or slot that the claw is over.
  [[nodiscard]] std::optional<Place> place_below(const calibration::Pose& pose) const;
  /// Nothing for a slot in doubt.
  std::optional<Piece> swap_with(const Place& place, Piece piece);
  std::optional<std::string> grip(const calibration::Pose& pose);
  std::optional<std::string> release(const calibration::Pose& pose);

  calibration::Calibration calibration_;
  Layout layout_;
  Storage storage_;
  firmware::Pulses previous_{};
  bool claw_closed_ = false;
  bool sweeping_ = false;
  Piece held_ = Piece::none;
};

}  // namespace ajeeb::robot
