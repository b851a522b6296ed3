#pragma once

#include <stdint.h>

namespace ajeeb {
namespace firmware {

/// The switches under a board's squares: a byte for each rank from the first, with the a-file in
/// its lowest bit. A bit is set where a piece stands.
struct Switches {
  static const uint8_t rank_count = 8;
  uint8_t ranks[rank_count];
};

/// A switch counts as changed once three scans in a row agree.
class Debouncer {
 public:
  /// Returns whether `steady` has changed, or has just become known.
  bool take(const Switches& scan);
  bool known() const { return scans_ == scans_to_agree; }
  const Switches& steady() const { return steady_; }

 private:
  static const uint8_t scans_to_agree = 3;

  Switches earlier_ = {};
  Switches latest_ = {};
  Switches steady_ = {};
  uint8_t scans_ = 0;
};

}  // namespace firmware
}  // namespace ajeeb
