#include "engine/hidden/view.hpp"

#include "engine/text/errors.hpp"
#include "engine/text/words.hpp"

namespace ajeeb::hidden {

View::View(const chess::Position& start, FailedCapture rule, Color side, const Values& values)
    : game_(start, rule),
      side_(side),
      theirs_(restricted(values, start.board().men[~side])),
      belief_(start, side) {}

void View::observe(Move move, bool failed) {
  game_.play(move, failed);
  const Attempt& attempt = game_.attempts().back();
  if (attempt.duel && !belief_.learn(*attempt.duel, !failed, theirs_)) {
    throw InputError("no deal explains the " + std::string(failed ? "failure" : "success") +
                     " of " + text::quote(to_uci(attempt, chess::Castling::orthodox)));
  }
}

}  // namespace ajeeb::hidden
