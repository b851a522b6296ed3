#include "bridge/robot/wording.hpp"

#include <fmt/core.h>

#include "engine/text/words.hpp"

namespace ajeeb::robot {
namespace {

constexpr std::string_view power_advice =
    "If this happens again, give the servos a power supply of their own.";

std::string ask_for_board(const Notice& notice) {
  std::string slots = notice.slots == Notice::Slots::leave ? ", put nothing into the slots," : "";
  if (notice.slots == Notice::Slots::empty)
    slots = ", empty the slots but for a spare " + spare_name(games::parse_layout(notice.wanted)) +
            " in each slot 1 if you use them,";
  return fmt::format(
      "The arm cannot be sure what stands on the board. {} {}. Set that up{} and use 'arm sync'; "
      "or, if nothing has been moved from {}, use 'arm reset' to have the arm do it.",
      notice.moves_follow ? "Before its latest moves, the game had" : "The game now has",
      notice.wanted, slots, notice.believed);
}

std::string ask_for_pieces(const Notice& notice) {
  std::string text = fmt::format("Please do these {} things:\n", notice.requests.size());
  for (const PieceRequest& request : notice.requests) text += "- " + describe(request) + '\n';
  if (notice.requests.size() == 1) text = "Please " + describe(notice.requests.front()) + ". ";
  return text + (notice.slots == Notice::Slots::leave ? "Leave the slots as they are. " : "") +
         "Then use 'arm resume'.";
}

}  // namespace

std::string to_text(const Notice& notice) {
  using Kind = Notice::Kind;
  const std::string& detail = notice.detail;
  const std::string transfer = notice.transfer ? describe(*notice.transfer) : "";
  switch (notice.kind) {
    case Kind::stopped: return "The arm is stopped. 'arm resume' lets it go on.";
    case Kind::stopped_unasked:
      return "The arm was stopped at its own end, as by its button. 'arm resume' lets it go on.";
    case Kind::reset_in_transfer:
      return fmt::format(
          "The arm's controller was reset before it reported the end of the move of {}, so that "
          "piece's place is in doubt. Put it on {}, or tell 'arm sync' what stands on the board. "
          "Then stand clear and use 'arm resume'. {}",
          transfer, to_text(notice.transfer.value().from), power_advice);
    case Kind::reset_in_motion:
      return "The arm's controller was reset while the arm was moving. Stand clear and use "
             "'arm resume'. " +
             std::string(power_advice);
    case Kind::was_reset:
      return "The arm is halted since its controller was reset. Stand clear and use 'arm resume'.";
    case Kind::cannot_save:
      return "The arm is halted, because it could lose track of the board: " + detail +
             ". Put that right, then use 'arm resume'.";
    case Kind::command_refused:
      return "The arm is halted: its firmware refused " + detail +
             ". Check the calibration, then use 'arm resume'.";
    case Kind::firmware_outdated:
      return "The arm is halted: its firmware refused " + detail +
             ". Flash this release's firmware, then use 'arm resume'.";
    case Kind::other_halt: return detail;
    case Kind::stopping: return "The arm has been told to stop.";
    case Kind::stop_unconfirmed:
      return std::string(cut_the_power) +
             " Once a bridge reaches it again, it is kept stopped until 'arm resume'.";
    case Kind::offline: return "The arm is offline: " + detail + (detail.ends_with('?') ? "" : ".");
    case Kind::transfer_unfinished: return "The arm may not have finished moving " + transfer + ".";
    case Kind::set_up_board: return ask_for_board(notice);
    case Kind::supply_pieces: return ask_for_pieces(notice);
    case Kind::moves_wait: return "The arm has moves left to make. 'arm resume' lets it go on.";
    case Kind::paused: return "The arm is paused. 'arm resume' lets it go on.";
    case Kind::halted: return "the arm is halted, and stays still until 'arm resume'";
    case Kind::has_moves: return "the arm has moves to make; wait for it, or use 'arm park' first";
    case Kind::in_transfer:
      return "the arm is moving " + transfer + "; wait for it, or use 'arm stop' first";
  }
  return "";
}

std::string to_text(const std::vector<Notice>& notices) {
  std::vector<std::string> parts;
  parts.reserve(notices.size());
  for (const Notice& notice : notices) parts.push_back(to_text(notice));
  return sentences(std::move(parts));
}

std::string spare_name(const Layout& layout) {
  return name_of(type_of(games::usual_promotion(layout, chess::Color::white)));
}

std::string sentences(std::vector<std::string> parts) {
  std::erase(parts, "");
  return text::join(parts, " ");
}

}  // namespace ajeeb::robot
