#include "bridge/review/explorer.hpp"

#include "bridge/review/review.hpp"

namespace ajeeb::review {
namespace {

constexpr Search exploring_search{.nodes = 400'000, .variations = 3};

}  // namespace

Explorer::Explorer(platform::Scheduler& scheduler, const platform::Opener& spawn,
                   const games::Game& game, bool judges_last_move, OnDone on_done)
    : game_(game.clone()),
      on_done_(std::move(on_done)),
      analyst_(scheduler, spawn, [this](const std::string& cause) { conclude(cause); }),
      concluding_(scheduler) {
  require_analysable(game);
  analyst_.ask(game, exploring_search, [this, judges_last_move](const auto& lines) {
    if (!lines.front().moves.empty()) found_.lines = lines;
    judges_last_move ? judge_last_move(lines.front()) : conclude("");
  });
}

void Explorer::judge_last_move(const Variation& reply) {
  const std::string move = game_->record().moves.back();
  const int number = game_->display().score_sheet_after(game_->plies() - 1).entries.back().number;
  game_->undo();
  games::pass_over_claim(*game_);
  analyst_.ask(*game_, exploring_search, [this, move, number, reply](const auto& lines) {
    found_.last_move = judge_move(*game_, number, move, lines.front(), reply);
    conclude("");
  });
}

// An analyst must not be destroyed from inside its own callback.
void Explorer::conclude(const std::string& fault) {
  concluding_.start({}, [found = found_, on_done = on_done_, fault] { on_done(found, fault); });
}

}  // namespace ajeeb::review
