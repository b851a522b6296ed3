#include "engine/search/opponents.hpp"

#include "engine/eval/classical.hpp"
#include "engine/eval/king_defense.hpp"
#include "engine/eval/material.hpp"
#include "engine/search/alpha_beta.hpp"
#include "engine/search/hidden_player.hpp"
#include "engine/search/network_player.hpp"
#include "engine/search/random_mover.hpp"
#include "engine/search/rollout.hpp"
#include "engine/search/textbook.hpp"

namespace ajeeb::search {
namespace {

template <class ConcreteSearcher>
std::unique_ptr<Searcher> make() {
  return std::make_unique<ConcreteSearcher>();
}

constexpr std::array all_opponents = {
    Opponent{"standard", make<NetworkPlayer>, &checkers_standard},
    Opponent{"material", make<Textbook<eval::Material>>, &checkers_material},
    Opponent{"king-defense", make<AlphaBeta<eval::KingDefense>>},
    Opponent{"hidden-value", make<HiddenPlayer>},
    Opponent{"rollout", make<Rollout>, &checkers_rollout, true},
    Opponent{"random", make<RandomMover>, &checkers_random, true},
    Opponent{"classical", make<AlphaBeta<eval::Classical>>},
};

}  // namespace

std::span<const Opponent> opponents() { return all_opponents; }

const Opponent& opponent_named(std::string_view name) {
  return *std::find_if(all_opponents.begin(), all_opponents.end(),
                       [&](const Opponent& opponent) { return opponent.name == name; });
}

}  // namespace ajeeb::search
