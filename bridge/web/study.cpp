#include "bridge/web/study.hpp"

#include "bridge/records/openings.hpp"
#include "bridge/records/pgn_writer.hpp"
#include "bridge/review/report.hpp"

namespace ajeeb::web {
namespace {

std::map<std::string, std::string> labels_of(const games::Game& game) {
  const games::Labels labels = game.display().labels();
  std::map<std::string, std::string> by_square;
  for (const chess::Square square : chess::all_squares) {
    if (!labels[square].empty()) by_square[name_of(square)] = labels[square];
  }
  return by_square;
}

Evaluation describe_evaluation(const review::Evaluation& evaluation) {
  return {evaluation.centipawns, evaluation.mate, evaluation.expectation()};
}

ReviewedMove describe_move(const games::Kind& kind, const review::ReviewedMove& move) {
  ReviewedMove described{describe_evaluation(move.evaluation),
                         std::string(text::name_in(review::mark_names, move.mark))};
  if (move.mark == review::Mark::none) return described;
  const review::BetterLine line = review::better_line(kind, move);
  for (const games::ScoreSheet::Entry& entry : line.entries) {
    described.better.push_back({entry.number, entry.side, entry.description, entry.failure,
                                entry.report(),
                                chess::to_fen(line.game->snapshot(entry.plies).layout)});
  }
  described.good = move.good_moves;
  described.legal = games::first_moves(*line.game, 0)->display().describe_legal_moves();
  return described;
}

}  // namespace

Study describe_study(const games::Game& game) {
  Study study{records::to_pgn(game), session::view_of(game)};
  study.view.opening = records::OpeningNames::installed().of(game).text();
  if (!game.has_secrets()) return study;
  const std::unique_ptr<games::Game> replayed = games::first_moves(game, 0);
  study.values.push_back(labels_of(*replayed));
  for (const std::string& move : game.record().moves) {
    games::play_recorded(*replayed, {move});
    study.values.push_back(labels_of(*replayed));
  }
  return study;
}

Review describe_review(const games::Game& game, const review::Review& review) {
  Review described{.start = describe_evaluation(review.start),
                   .pgn = to_annotated_pgn(game, review)};
  for (const review::ReviewedMove& move : review.moves)
    described.moves.push_back(describe_move(game.kind(), move));
  for (const games::Side side : chess::colors)
    described.accuracy[name_of(side)] = review.accuracy(side);
  return described;
}

}  // namespace ajeeb::web
