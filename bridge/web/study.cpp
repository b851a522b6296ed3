#include "bridge/web/study.hpp"

#include "bridge/records/openings.hpp"
#include "bridge/records/pgn_writer.hpp"
#include "bridge/review/kept_reviews.hpp"
#include "bridge/review/report.hpp"
#include "bridge/review/review.hpp"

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
  const auto describe_line = [&](const std::vector<std::string>& moves) {
    const review::NumberedLine line = review::numbered_line(kind, move, moves);
    std::vector<session::Entry> entries;
    for (const games::ScoreSheet::Entry& entry : line.entries) {
      entries.push_back({entry.number, entry.side, entry.description, entry.failure, entry.report(),
                         chess::to_fen(line.game->snapshot(entry.plies).layout)});
    }
    return entries;
  };
  return {describe_evaluation(move.evaluation),
          std::string(text::name_in(review::mark_names, move.mark)), move.explanation,
          describe_line(move.better_line), describe_line(move.punishing_line)};
}

}  // namespace

Study describe_study(const records::AnnotatedGame& annotated,
                     const std::filesystem::path& archive) {
  const games::Game& game = *annotated.game;
  Study study{records::to_pgn(game, {}, annotated.annotations), session::view_of(game)};
  study.view.opening = records::OpeningNames::installed().of(game).text();
  try {
    review::require_analysable(game);
    if (const auto kept = review::find_kept_review(archive, game))
      study.review = describe_review(annotated, *kept);
  } catch (const InputError&) {
    study.can_be_analysed = false;
  }
  if (!game.has_secrets()) return study;
  const std::unique_ptr<games::Game> replayed = games::first_moves(game, 0);
  study.values.push_back(labels_of(*replayed));
  for (const std::string& move : game.record().moves) {
    games::play_recorded(*replayed, {move});
    study.values.push_back(labels_of(*replayed));
  }
  return study;
}

Review describe_review(const records::AnnotatedGame& annotated, const review::Review& review) {
  const games::Game& game = *annotated.game;
  Review described{.start = describe_evaluation(review.start),
                   .pgn = to_annotated_pgn(game, review, annotated.annotations)};
  for (const review::ReviewedMove& move : review.moves)
    described.moves.push_back(describe_move(game.kind(), move));
  for (const games::Side side : chess::colors)
    described.accuracy[name_of(side)] = review.accuracy(side);
  return described;
}

Sideline describe_sideline(const games::Game& game, std::size_t moves,
                           const review::Exploration& exploration) {
  constexpr std::size_t longest_engine_line = 6;
  Sideline described{session::entries_after(game, moves)};
  if (const std::optional<games::Result> result = game.result()) {
    described.result = result->text();
  } else {
    described.legal = game.display().describe_legal_moves();
  }
  for (review::Variation line : exploration.lines) {
    line.moves.resize(std::min(line.moves.size(), longest_engine_line));
    const std::unique_ptr<games::Game> played = game.clone();
    games::play_recorded(*played, line.moves);
    described.lines.push_back({describe_evaluation(line.evaluation.for_white(game.now().to_move)),
                               session::entries_after(*played, game.plies())});
  }
  if (exploration.last_move)
    described.last_move = describe_move(game.kind(), *exploration.last_move);
  return described;
}

}  // namespace ajeeb::web
