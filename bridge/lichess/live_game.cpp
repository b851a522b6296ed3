#include "bridge/lichess/live_game.hpp"

#include <fmt/core.h>

namespace ajeeb::lichess {
namespace {

/// A move that the server has accepted appears on a working stream well within this time.
constexpr std::chrono::seconds time_to_confirm{4};
constexpr std::chrono::seconds time_between_claims{30};

}  // namespace

LiveGame::LiveGame(Context context, std::string id, std::string user)
    : context_(std::move(context)),
      id_(std::move(id)),
      user_(std::move(user)),
      backoff_(context_.scheduler),
      confirmation_(context_.scheduler),
      claim_(context_.scheduler) {
  open_stream();
}

void LiveGame::open_stream() {
  stream_ =
      context_.api.stream("/api/board/game/stream/" + id_, std::nullopt,
                          {.on_message = [this](const Message& message) { on_message(message); },
                           .on_end = [this](const Outcome& outcome) { on_stream_end(outcome); }});
}

void LiveGame::reopen_stream() {
  stream_.reset();
  confirmation_.cancel();
  backoff_.retry([this] { open_stream(); });
  if (std::exchange(connected_, false)) context_.on_change();
}

void LiveGame::on_stream_end(const Outcome& outcome) {
  // Once the game has been received, any other refusal may come from a proxy, so it is retried.
  if (outcome.status == 401 || outcome.status == 404 || (outcome.status == 400 && !game_))
    return give_up(outcome.cause);
  reopen_stream();
}

void LiveGame::give_up(const std::string& cause) {
  stream_.reset();
  backoff_.cancel();
  connected_ = false;
  fault_ = "the game on Lichess cannot be followed: " + context_.api.sanitised(cause);
  context_.on_change();
}

void LiveGame::on_message(const Message& message) {
  const std::string type = text_at(message, "/type");
  const Message* const state = message.as_object().if_contains("state");
  try {
    if (type == "gameFull" && state != nullptr && state->is_object()) {
      game_ = read_game(message, user_, context_.api.account().url);
      game_->summary.id = id_;
      for (auto& [tag, value] : game_->record.roster) value = context_.api.sanitised(value);
      if (sending_ == Sending::accepted) sending_ = Sending::none;
      is_chess960_ = text_at(message, "/variant/key") == "chess960";
      connected_ = true;
      // The opponent may have come back while the stream was down. If not, the server says so
      // again.
      absence_ = Absence::none;
      claim_.cancel();
      on_state(*state);
      context_.on_change();
    } else if (type == "gameState" && connected_) {
      on_state(message);
    } else if (type == "opponentGone") {
      on_opponent_gone(message);
    } else if (type == "chatLine" && text_at(message, "/room") == "player") {
      // Spectator chat is hidden, for fair play.
      context_.tell(context_.api.sanitised(text_at(message, "/username")) +
                    " says: " + context_.api.sanitised(text_at(message, "/text")));
    }
  } catch (const InputError& error) {
    give_up(error.what());
  }
}

void LiveGame::on_state(const Message& state) {
  game_ = with_state(game_.value(), state);
  // The players may have agreed elsewhere to take a move back.
  const bool has_shrunk =
      std::exchange(known_plies_, game_->record.moves.size()) > game_->record.moves.size();
  if (game_->record.moves.size() != sent_after_) {
    sending_ = Sending::none;
    confirmation_.cancel();
  }
  session::OnlineGame shown = *game_;
  const bool is_ahead = !shown.summary.over && !has_shrunk && !move_ahead().empty();
  if (!is_ahead) backoff_.note_success();
  if (is_ahead && sending_ != Sending::refused)
    shown.record = context_.current_game.game().record();
  if (sending_ == Sending::refused) sending_ = Sending::none;
  if (shown.summary.over) {
    stream_.reset();
    claim_.cancel();
  }
  context_.play.show(shown);
  send_move();
  claim_victory_if_allowed();

  const bool asks_takeback =
      flag_at(state, shown.summary.side == games::Side::white ? "/btakeback" : "/wtakeback");
  if (!std::exchange(takeback_declined_, asks_takeback) && asks_takeback) {
    context_.tell("Your opponent asked to take a move back. Ajeeb declines all takebacks.");
    post("takeback/no", "the refusal of a takeback");
  }
}

std::string LiveGame::move_ahead() const {
  const std::optional<session::OnlineSummary>& summary = context_.play.summary();
  const games::Game& game = context_.current_game.game();
  if (!game_ || !summary || summary->id != id_) return "";
  const std::vector<std::string>& known = game_->record.moves;
  if (game.plies() != known.size() + 1 || game.now().to_move == summary->side) return "";
  const std::vector<std::string> moves = game.record().moves;
  if (!std::equal(known.begin(), known.end(), moves.begin())) return "";
  const games::MoveDescription last =
      game.display().score_sheet_after(known.size()).entries.back().description;
  return is_chess960_ && !last.other_end.empty() ? last.path.front() + last.other_end : last.move;
}

void LiveGame::send_move() {
  if (!connected_ || sending_ != Sending::none || !game_ || game_->summary.over) return;
  const std::string move = move_ahead();
  if (move.empty()) return;
  sending_ = Sending::in_flight;
  sent_after_ = game_->record.moves.size();
  move_call_ =
      context_.api.request(fmt::format("/api/board/game/{}/move/{}", id_, move), "",
                           {.on_end = [this](const Outcome& outcome) { on_move_reply(outcome); }});
}

void LiveGame::on_move_reply(const Outcome& outcome) {
  if (sending_ != Sending::in_flight || game_.value().summary.over || !fault_.empty()) return;
  if (outcome.succeeded()) {
    sending_ = Sending::accepted;
    return confirmation_.start(time_to_confirm, [this] { reopen_stream(); });
  }
  sending_ = outcome.is_refusal() ? Sending::refused : Sending::none;
  if (outcome.status == 429) return send_move();
  if (outcome.is_refusal()) context_.tell("Lichess has refused your move: " + outcome.cause + '.');
  reopen_stream();
}

// The server repeats this message every few seconds for as long as the opponent is away.
void LiveGame::on_opponent_gone(const Message& message) {
  const std::optional<std::int64_t> seconds = number_at(message, "/claimWinInSeconds");
  if (!flag_at(message, "/gone") || !seconds) {
    absence_ = Absence::none;
    return claim_.cancel();
  }
  if (absence_ != Absence::none) return;
  absence_ = Absence::brief;
  context_.tell(
      fmt::format("Your opponent has left. Unless they come back within {} seconds, Ajeeb will "
                  "claim the win for you as soon as it is their turn.",
                  *seconds));
  claim_.start(std::chrono::seconds(*seconds + 1), [this] {
    absence_ = Absence::long_enough;
    claim_victory_if_allowed();
  });
}

// The server refuses a claim on our own turn.
void LiveGame::claim_victory_if_allowed() {
  if (absence_ != Absence::long_enough || claim_.running() || !connected_ || !game_ ||
      game_->summary.over || games::make_game(game_->record)->now().to_move == game_->summary.side)
    return;
  post("claim-victory", "the claim of the win");
  claim_.start(time_between_claims, [this] { claim_victory_if_allowed(); });
}

void LiveGame::send_draw(bool wanted) {
  post(wanted ? "draw/yes" : "draw/no", "your draw offer or reply");
}

// Until both sides have moved, a game can only be aborted.
void LiveGame::resign() {
  post(context_.current_game.game().plies() < 2 ? "abort" : "resign", "your resignation");
}

void LiveGame::post(const std::string& action, const std::string& what) {
  context_.api.post(fmt::format("/api/board/game/{}/{}", id_, action),
                    [tell = context_.tell, what](const Outcome& outcome) {
                      if (!outcome.succeeded())
                        tell("Lichess did not accept " + what + ": " + outcome.cause + '.');
                    });
}

}  // namespace ajeeb::lichess
