#include "engine/search/opponents.hpp"

#include "engine/eval/standard.hpp"
#include "engine/search/alpha_beta.hpp"

namespace ajeeb::search {
namespace {

template <class ConcreteSearcher>
std::unique_ptr<Searcher> make() {
  return std::make_unique<ConcreteSearcher>();
}

constexpr std::array table = {
    Opponent{"standard", make<AlphaBeta<eval::Standard>>},
};

}  // namespace

std::span<const Opponent> opponents() { return table; }

}  // namespace ajeeb::search
