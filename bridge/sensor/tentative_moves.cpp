#include "bridge/sensor/tentative_moves.hpp"

#include <algorithm>

namespace ajeeb::sensor {
namespace {

using chess::PieceType;
using robot::Notice;

std::unique_ptr<games::Game> before_last_move(const games::Game& played) {
  std::unique_ptr<games::Game> game = played.clone();
  game->undo();
  return game;
}

/// Whether `beyond` lies on the line from `from` through `to`, and further along it.
bool lies_beyond(Square from, Square to, Square beyond) {
  const int files = file_of(to) - file_of(from);
  const int ranks = rank_of(to) - rank_of(from);
  const int more_files = file_of(beyond) - file_of(to);
  const int more_ranks = rank_of(beyond) - rank_of(to);
  return files * more_ranks == ranks * more_files && files * more_files + ranks * more_ranks > 0;
}

std::pair<Square, Square> squares_of(std::string_view move) {
  return {chess::parse_square(move.substr(0, 2)).value(),
          chess::parse_square(move.substr(2, 2)).value()};
}

/// Whether the piece that made the last move of a chess game could have gone further along the same
/// line. A player who slides it may only have paused.
bool may_move_on_in(const games::Game& played) {
  const std::pair<Square, Square> made = squares_of(played.record().moves.back());
  return std::ranges::any_of(before_last_move(played)->legal_moves(), [&](const std::string& move) {
    const auto [from, to] = squares_of(move);
    return from == made.first && lies_beyond(from, made.second, to);
  });
}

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

// Castling is the only move that brings the same piece to the same square, and a second piece too.
std::optional<Layout> castling_begun_in(const games::Game& played) {
  const std::unique_ptr<games::Game> game = before_last_move(played);
  const Layout before = game->now().layout;
  const Layout shown = played.now().layout;
  const Bitboard arrived = arrivals(before, shown);
  for (const std::string& move : game->legal_moves()) {
    game->play(move);
    const Layout after = game->now().layout;
    game->undo();
    const Bitboard others = arrivals(before, after);
    if (arrived.any() && others != arrived && (arrived & ~others).empty() &&
        (arrived & differences(after, shown)).empty())
      return after;
  }
  return std::nullopt;
}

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

std::optional<Promotion> find_promotion(const Layout& before, const Layout& after) {
  const auto gain = [&](Piece piece) {
    return std::ranges::count(after.values, piece) - std::ranges::count(before.values, piece);
  };
  for (const Square square : arrivals(before, after)) {
    const Piece piece = after[square];
    if (gain(piece) <= 0) continue;
    Promotion promotion{square, after};
    promotion.with_pawn[square] =
        make_piece(color_of(piece), is_checker(piece) ? chess::checkers_man : PieceType::pawn);
    return promotion;
  }
  return std::nullopt;
}

std::optional<Reading> with_pawn_as_queen(Reading reading, const Layout& believed) {
  for (const chess::Color side : chess::colors) {
    const Piece pawn = make_piece(side, PieceType::pawn);
    for (const Square square : chess::back_rank(~side)) {
      if (reading.squares[square].piece != pawn || believed[square] == pawn) continue;
      reading.squares[square].piece = make_piece(side, PieceType::queen);
      return reading;
    }
  }
  return std::nullopt;
}

}  // namespace ajeeb::sensor
