#include "engine/eval/classical/classical.hpp"

#include "engine/eval/classical/features.hpp"
#include "engine/eval/endgame.hpp"

namespace ajeeb::eval {
namespace {

struct Weight {
  Score middlegame = 0;
  Score endgame = 0;

  void add(const Weight& other, int times) {
    middlegame += other.middlegame * times;
    endgame += other.endgame * times;
  }

  [[nodiscard]] Score blended(const chess::Position& position) const {
    const int phase = features::phase_of(position.board());
    return (middlegame * phase + endgame * (features::opening_phase - phase)) /
           features::opening_phase;
  }
};

constexpr std::array<Weight, features::count> classical_weights = {{
#include "engine/eval/classical/weights.inc"
}};

}  // namespace

[[gnu::flatten]] Score Classical::evaluate(const chess::Position& position) {
  Weight sum;
  features::count_all(position, [&](features::Group group, int feature, int times) {
    sum.add(classical_weights[index_of(group, feature)], times);
  });
  return with_endgame_rules(position, for_mover(position, sum.blended(position)));
}

Terms Classical::explain(const chess::Position& position) {
  std::array<Weight, features::groups.size()> sums;
  features::count_all(position, [&](features::Group group, int feature, int times) {
    sums[static_cast<std::size_t>(group)].add(classical_weights[index_of(group, feature)], times);
  });
  Terms terms;
  for (std::size_t i = 0; i < sums.size(); ++i)
    terms.push_back({std::string(features::groups[i].name), sums[i].blended(position)});
  terms.push_back({"endings and rounding", for_mover(position, evaluate(position)) - total(terms)});
  return terms;
}

}  // namespace ajeeb::eval
