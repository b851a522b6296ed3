// Bishop and knight against a bare king. The mate takes up to 33 moves, and a search may drift for
// longer than the fifty-move rule allows, so this ending is solved exactly.
#pragma once

#include <functional>
#include <span>
#include <vector>

#include "engine/chess/position.hpp"

namespace ajeeb::eval {

/// Whether the side to move has the bishop and the knight in that ending.
[[nodiscard]] bool has_kbnk(const chess::Position& position);

/// Those of `moves` that mate soonest, or none if the position is drawn. `has_kbnk` must be true.
/// The ending is solved on demand, in steps of a few milliseconds while `has_time` is true. The
/// result is also empty if those did not reach this position, and the next call goes on from there.
[[nodiscard]] std::vector<chess::Move> quickest_kbnk_mates(const chess::Position& position,
                                                           std::span<const chess::Move> moves,
                                                           const std::function<bool()>& has_time);

/// One of those mates, against the longest defence. It takes no account of the drawing rules.
[[nodiscard]] std::vector<chess::Move> kbnk_mating_line(chess::Position position,
                                                        std::span<const chess::Move> moves,
                                                        const std::function<bool()>& has_time);

}  // namespace ajeeb::eval
