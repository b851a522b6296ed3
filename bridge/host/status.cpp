#include "bridge/host/status.hpp"

#include "bridge/robot/wording.hpp"
#include "engine/chess/fen.hpp"

namespace ajeeb::host {
namespace {

std::string saved_message(const robot::BoardRecord& board) {
  std::vector<robot::Notice> notices = board.halt_notices();
  for (const auto& notice : {board.pending_warning(), board.prompt()}) {
    if (notice) notices.push_back(*notice);
  }
  return to_text(notices);
}

}  // namespace

Status status_of(const games::Game& game, const std::optional<robot::BoardRecord>& board,
                 const std::string& port) {
  return {.fen = game.fen(),
          .board = chess::to_fen(board ? board->believed : games::initial_layout()),
          .slots = board ? board->storage.text() : "",
          .port = port,
          .behind = board ? board->targets.size() : 0,
          .message = board ? saved_message(*board) : ""};
}

void add_carrying(Status& status, const robot::BoardRecord& board, bool fetched) {
  if (board.pending) {
    const robot::Transfer& transfer = board.pending->transfer;
    status.carrying = {{letter_of(transfer.piece)},
                       robot::to_text(transfer.from),
                       robot::to_text(transfer.to),
                       fetched};
  }
}

std::string describe(const ArmSettings& settings) {
  if (settings.absent()) return "There is no arm: the port is 'none'.";
  return settings.simulated() ? "The arm is simulated: nothing real will move."
                              : "The arm is a real one, on " + settings.port + ".";
}

Status saved_status(const SavedState& state, const std::optional<std::string>& port) {
  const bool simulated = port ? port == simulated_port : !state.hardware.real_board;
  return status_of(*games::make_game(state.game), state.hardware.board(simulated),
                   std::string(simulated ? simulated_port : no_port));
}

}  // namespace ajeeb::host
