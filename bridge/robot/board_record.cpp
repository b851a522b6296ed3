#include "bridge/robot/board_record.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "engine/chess/fen.hpp"
#include "engine/text/words.hpp"

namespace ajeeb::robot {
namespace {

std::string as_list(const std::vector<Request>& requests) {
  if (requests.size() == 1) return "Please " + describe(requests.front()) + ". ";
  std::string lines = fmt::format("Please do these {} things:\n", requests.size());
  for (const Request& request : requests) lines += "- " + describe(request) + '\n';
  return lines;
}

}  // namespace

void BoardRecord::ask_to_confirm(const Layout& game) {
  reached = game;
  targets.clear();
  asking = false;
  unconfirmed = true;
}

void BoardRecord::note_stop() {
  // A stop that went straight to the port may have been heard of from the firmware first.
  if (halt.empty() || halt == stopped_unasked) halt = stopped_on_request;
  stop_unconfirmed = true;
}

void BoardRecord::abandon_pending() {
  if (!pending) return;
  // The halt says where to put the piece, which no longer holds.
  if (pending->lost)
    halt = "The arm is halted since its controller was reset. Stand clear and use 'arm resume'.";
  storage.doubt(pending->transfer.from);
  storage.doubt(pending->transfer.to);
  pending.reset();
}

void BoardRecord::take_stated_board(const Layout& stated, const Storage& fresh) {
  abandon_pending();
  if (asks_to_empty_slots() && games::have_same_men(stated, reached)) {
    storage = fresh;
  } else if (!games::have_same_men(stated, believed)) {
    storage.doubt_filled();
  }
  believed = stated;
}

Wait BoardRecord::waits_for() const {
  if (unconfirmed) return Wait::board;
  if (asking) return Wait::pieces;
  return paused || (held && !targets.empty()) ? Wait::word : Wait::nothing;
}

std::vector<Request> BoardRecord::requests() const {
  if (!asking) return {};
  return make_plan(believed, storage, targets.front().layout).requests;
}

std::string BoardRecord::halt_message() const {
  if (!stop_unconfirmed) return halt;
  return sentences({std::string(cut_the_power),
                    halt == stopped_on_request
                        ? "Once a bridge reaches it again, it is kept stopped until 'arm resume'."
                        : halt});
}

bool BoardRecord::asks_to_empty_slots() const {
  return unconfirmed && storage.has_slots() && games::is_whole_set(reached);
}

std::string BoardRecord::prompt() const {
  const std::string keep_out = storage.has_slots() ? ", put nothing into the slots," : "";
  if (unconfirmed) {
    return fmt::format(
        "The arm cannot be sure what stands on the board. {} {}. Set that up{} and "
        "use 'arm sync'; or, if nothing has been moved from {}, use 'arm reset' to have the arm do "
        "it.",
        targets.empty() ? "The game now has" : "Before its latest moves, the game had",
        chess::to_fen(reached),
        asks_to_empty_slots() ? ", empty the slots but for a spare " + spare_name(reached) +
                                    " in each slot 1 if you use them,"
                              : keep_out,
        chess::to_fen(believed));
  }
  if (asking) {
    return as_list(requests()) + (storage.has_slots() ? "Leave the slots as they are. " : "") +
           "Then use 'arm resume'.";
  }
  if (waits_for() != Wait::word) return "";
  return std::string(targets.empty() ? "The arm is paused." : "The arm has moves left to make.") +
         " 'arm resume' lets it go on.";
}

std::string BoardRecord::pending_warning() const {
  return pending && !pending->lost
             ? "The arm may not have finished moving " + describe(pending->transfer) + "."
             : "";
}

std::string spare_name(const Layout& layout) {
  return name_of(type_of(games::usual_promotion(layout, chess::Color::white)));
}

std::string sentences(std::vector<std::string> parts) {
  std::erase(parts, "");
  return text::join(parts, " ");
}

}  // namespace ajeeb::robot
