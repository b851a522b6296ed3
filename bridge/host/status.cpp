#include "bridge/host/status.hpp"

#include "engine/chess/fen.hpp"

namespace ajeeb::host {

Status status_of(const games::Game& game, const std::optional<robot::BoardRecord>& board,
                 const std::string& port) {
  return {.fen = game.fen(),
          .board = chess::to_fen(board ? board->believed : games::initial_layout()),
          .slots = board ? board->storage.text() : "",
          .port = port,
          .behind = board ? board->targets.size() : 0,
          .message = board ? robot::sentences(
                                 {board->halt_message(), board->pending_warning(), board->prompt()})
                           : ""};
}

void add_details(Status& status, const robot::BoardRecord& board, bool fetched) {
  if (board.pending) {
    const robot::Transfer& transfer = board.pending->transfer;
    status.carrying = {{letter_of(transfer.piece)},
                       robot::to_text(transfer.from),
                       robot::to_text(transfer.to),
                       fetched};
  }
  // Nobody is invited to reach in while the arm is still on its way.
  if (!status.settled || board.stop_unconfirmed) return;
  status.waits_for = board.waits_for();
  for (const robot::Request& request : board.requests())
    status.requests.push_back(
        {name_of(request.square), {letter_of(request.wanted)}, describe(request)});
  if (board.unconfirmed) status.wanted = chess::to_fen(board.reached);
  status.empty_slots = board.asks_to_empty_slots();
}

std::string describe(const ArmSettings& settings) {
  if (settings.absent()) return "There is no arm: the port is 'none'.";
  return settings.simulated() ? "The arm is simulated: nothing real will move."
                              : "The arm is a real one, on " + settings.port + ".";
}

Status saved_status(const SavedState& state, const std::optional<std::string>& port) {
  const bool simulated = port ? port == simulated_port : !state.real_board;
  return status_of(*games::make_game(state.game), state.board(simulated),
                   std::string(simulated ? simulated_port : no_port));
}

}  // namespace ajeeb::host
