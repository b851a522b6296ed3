#include "switches.h"

namespace ajeeb {
namespace firmware {

bool Debouncer::take(const Switches& scan) {
  bool changed = !known();
  if (!known()) ++scans_;
  for (uint8_t rank = 0; rank < Switches::rank_count; ++rank) {
    const int always = earlier_.ranks[rank] & latest_.ranks[rank] & scan.ranks[rank];
    const int ever = earlier_.ranks[rank] | latest_.ranks[rank] | scan.ranks[rank];
    const auto steady = static_cast<uint8_t>(always | (steady_.ranks[rank] & ever));
    changed = changed || steady != steady_.ranks[rank];
    steady_.ranks[rank] = steady;
  }
  earlier_ = latest_;
  latest_ = scan;
  return changed && known();
}

}  // namespace firmware
}  // namespace ajeeb
