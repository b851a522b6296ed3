#include "bridge/arm/board_record.hpp"

#include <fmt/core.h>

#include "engine/chess/fen.hpp"
#include "engine/text/words.hpp"

namespace ajeeb::arm {

std::string BoardRecord::prompt() const {
  if (unconfirmed) {
    return fmt::format(
        "The arm cannot be sure what stands on the board. The game now has {}. Set that up and use "
        "'arm sync'; or, if nothing has been moved from {}, use 'arm reset' to have the arm do it.",
        chess::to_fen(reached), chess::to_fen(believed));
  }
  if (asking)
    return fmt::format("Please {}. Then use 'arm resume'.",
                       describe(make_plan(believed, targets.front().layout).requests));
  return held && !targets.empty() ? "The arm has moves left to make. 'arm resume' lets it go on."
                                  : "";
}

std::string BoardRecord::flight_warning() const {
  return flight && !flight->lost
             ? "The arm may not have finished moving " + describe(flight->transfer) + "."
             : "";
}

std::string sentences(std::vector<std::string> parts) {
  std::erase(parts, "");
  return text::join(parts, " ");
}

}  // namespace ajeeb::arm
