#include "bridge/sensor/verdict_wait.hpp"

#include "bridge/sensor/tentative_moves.hpp"

namespace ajeeb::sensor {
namespace {

using robot::Notice;

/// Offers `move` with each of the pieces that its pawn may become, the queen first.
void offer_promotions(Verdict& verdict, const games::Game& game,
                      const games::MoveDescription& move) {
  Notice notice{Notice::Kind::choose_promotion};
  notice.moves = {move};
  const std::unique_ptr<games::Game> position = position_of(game, game.plies())->clone();
  for (const games::MoveDescription& other : position->display().describe_legal_moves()) {
    if (other.path != move.path || other == move) continue;
    notice.moves.push_back(other);
    position->play(other.move);
    verdict.choices.push_back(position->now().layout);
    position->undo();
  }
  verdict.while_waiting = notice;
}

}  // namespace

void wait_if_tentative(Verdict& verdict, const games::Game& played, const Reading& reading,
                       const Situation& situation) {
  const Layout before = played.snapshot(played.plies() - 1).layout;
  // Only a single move from the game's position can be confirmed by entering it.
  std::vector<games::MoveDescription> offered;
  if (verdict.moves.size() == 1 && verdict.kept == situation.game.plies()) {
    offered = verdict.notice.value().moves;
    verdict.choices = {verdict.layout};
  }
  const std::optional<Promotion> promotion = find_promotion(before, verdict.layout);
  const Piece seen = promotion ? reading.squares[promotion->square].piece : Piece::none;
  if (promotion && !is_checker(verdict.layout[promotion->square]) &&
      (seen == Piece::none ? situation.online : seen != verdict.layout[promotion->square])) {
    verdict.wait = Verdict::Wait::for_a_second_piece;
    if (!offered.empty()) offer_promotions(verdict, situation.game, offered.front());
  } else if (const std::optional<Layout> castled = castling_begun_in(played)) {
    verdict.wait = Verdict::Wait::for_a_second_piece;
    verdict.while_waiting = notice_of_squares(Notice::Kind::may_castle,
                                              differences(verdict.layout, *castled), *castled);
    verdict.while_waiting->moves = offered;
  } else if (situation.online && !offered.empty() && may_move_on_in(played)) {
    verdict.wait = Verdict::Wait::for_a_pause;
    verdict.while_waiting = {.kind = Notice::Kind::may_move_on, .moves = offered};
  } else if (situation.may_end && kings_brought_to_centre(before, verdict.layout).any()) {
    verdict.wait = Verdict::Wait::for_a_pause;
  }
}

}  // namespace ajeeb::sensor
