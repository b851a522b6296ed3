// The part of GameSession that makes moves, runs the clocks and ends games.

#include "bridge/games/time_forfeit.hpp"
#include "bridge/session/game_session.hpp"

namespace ajeeb::session {
namespace {

using Reason = games::Ending::Reason;

/// How long the engine waits for a blunder on the real board to be taken back.
constexpr std::chrono::seconds time_to_take_back{15};

}  // namespace

void GameSession::require_persons_turn() const {
  require_unended();
  if (turn() == Turn::engine)
    throw InputError(online_ ? "it is your opponent's move" : "it is the engine's move");
  if (online_ && !lobby_.has_token)
    throw InputError("this game is on Lichess, and no token has been given to reach it");
  if (online_ && !lobby_.fault.empty()) throw InputError(lobby_.fault);
}

void GameSession::play_typed(const std::string& typed) {
  require_persons_turn();
  const std::string move = current_game_.game().display().read_move(typed);
  const bool insists =
      warning_ && !warning_->checking && !warning_->made && warning_->description.move == move;
  if (insists || !warns() || turn() != Turn::person) return play(move);
  check_for_blunder(current_game_.game(), move, false);
}

void GameSession::play_for_engine(const std::string& move) {
  if (!current_game_.game().claimable_draw().empty() && !engine_.thinks_it_is_ahead())
    return end({Reason::claim});
  const games::Side side = current_game_.game().now().to_move;
  play(move);
  if (engine_.offers_draw()) draw_offer_ = side;
}

void GameSession::play(const std::string& move) {
  std::unique_ptr<games::Game> game = current_game_.game().clone();
  const bool by_hand = moved_by_hand()[game->now().to_move];
  game->play(move);
  enter_players(*game);
  undone_.clear();
  // The person may have made the capture on the board, and only now hears that it failed.
  const bool doubt = by_hand && game->last_move_miscarried();
  put(std::move(game), moved_by_hand(), doubt);
}

// In a game with secrets, a warning would tell of them.
bool GameSession::warns() const {
  return settings_.warns && !online_ && !current_game_.game().has_secrets();
}

void GameSession::check_for_blunder(const games::Game& game, const std::string& move, bool made) {
  const std::vector<games::MoveDescription> legal = game.display().describe_legal_moves();
  const auto description = std::ranges::find(legal, move, &games::MoveDescription::move);
  if (description == legal.end()) return;
  warning_lapse_.cancel();
  warning_ = {*description, true, made};
  const auto go_ahead = [this] {
    answer_warning(true);
    go_on();
  };
  blunder_check_.begin(game, move, [this, made, go_ahead](bool is_blunder) {
    warning_.value().checking = false;
    if (!is_blunder) return go_ahead();
    if (made) warning_lapse_.start(time_to_take_back, go_ahead);
    go_on();
  });
}

void GameSession::answer_warning(bool is_sure) {
  if (!warning_ || warning_->checking) throw InputError("no move is in question");
  const Warning warning = *warning_;
  forget_position();
  if (is_sure && !warning.made) play(warning.description.move);
  if (!is_sure && warning.made) undo();
}

games::Side GameSession::asking_side() const {
  const games::Side mover = current_game_.game().now().to_move;
  return player(mover).is_person() ? mover : ~mover;
}

std::string GameSession::draw(const Draw& request) {
  require_unended();
  const bool wanted = request.wanted;
  const games::Side side = asking_side();
  const bool may_answer_for_other = player(~side).is_person() && !request.is_offer;
  const bool is_offered = draw_offer_ && (draw_offer_ != side || may_answer_for_other);
  const bool may_claim = !current_game_.game().claimable_draw().empty();
  if (!wanted && !is_offered) throw InputError("no draw has been offered");
  if (online_) {
    remote_->hear_draw(wanted);
    return wanted && !is_offered && !may_claim ? "You offer a draw." : "";
  }
  if (!wanted) {
    draw_offer_.reset();
  } else if (may_claim) {
    end({Reason::claim});
  } else if (is_offered || (!player(~side).is_person() && engine_.accepts_draw())) {
    end({Reason::agreement});
  } else if (player(~side).is_person()) {
    draw_offer_ = side;
  } else {
    draw_declined_ = true;
    return engine_.opponent().name + " declines the draw.";
  }
  return "";
}

void GameSession::resign(const Resign& resignation) {
  const auto& [side, game_number] = resignation;
  if (game_number && game_number != game_number_)
    throw InputError("another game has begun meanwhile");
  require_unended();
  if (side && !player(*side).is_person())
    throw InputError("you play " + settings_.people + ", so you cannot resign for " +
                     name_of(*side));
  if (online_) return remote_->hear_resignation();
  end(games::Ending::resignation_of(side.value_or(asking_side())));
}

void GameSession::on_clock_alarm() {
  const games::Game& game = current_game_.game();
  if (!online_ && clocks_.time_left(game.now().to_move) == 0) end(games::time_forfeit(game));
  go_on();
}

void GameSession::end(games::Ending ending) {
  std::unique_ptr<games::Game> game = current_game_.game().clone();
  game->end(ending);
  enter_players(*game);
  undone_.clear();
  put(std::move(game), moved_by_hand());
}

void GameSession::note_moves(const games::Game& next) {
  const games::Game& game = current_game_.game();
  if (game.ending() && !next.ending()) clocks_.forgive();
  for (std::size_t ply = std::max<std::size_t>(next.plies(), 1); ply < game.plies(); ++ply)
    clocks_.add_increments(game.snapshot(ply).to_move, -1);
  if (next.plies() < game.plies() || next.ending()) draw_offer_.reset();
  for (std::size_t ply = game.plies(); ply < next.plies(); ++ply) {
    const games::Side mover = next.snapshot(ply).to_move;
    if (ply > 0) clocks_.add_increments(mover, 1);
    if (draw_offer_ != mover) draw_offer_.reset();
  }
}

void GameSession::hold_clocks(bool held) {
  if (std::exchange(clocks_held_, held) != held && clocks_.times() && !online_) go_on();
}

// The first move is not timed, so that nobody loses time before sitting down.
void GameSession::run_clocks() {
  if (online_) return;
  const bool is_played =
      turn() != Turn::nobody && current_game_.game().plies() > 0 && !present_.empty();
  const bool is_held =
      clocks_held_ || warning_ || (turn() != Turn::person && !engine_.opponent().fault.empty());
  clocks_.run(is_played && !is_held ? std::optional(current_game_.game().now().to_move)
                                    : std::nullopt);
}

}  // namespace ajeeb::session
