#include "engine/uci/character_options.hpp"

#include <charconv>
#include <limits>
#include <sstream>

#include "engine/search/handicap.hpp"
#include "engine/text/errors.hpp"

namespace ajeeb::uci {
namespace {

double parse_ratio(const std::string& text) {
  constexpr double greatest = 1000;
  double ratio = 0;
  const char* const end = text.data() + text.size();
  const auto [stop, error] = std::from_chars(text.data(), end, ratio, std::chars_format::fixed);
  if (error == std::errc() && stop == end && ratio >= 0 && ratio <= greatest) return ratio;
  throw InputError("it takes a decimal from 0 to 1000, such as 7.5, not " + text::quote(text));
}

}  // namespace

void add_character_options(Options& options, search::Character& character) {
  const auto add_number = [&](const char* name, int& number, Range range) {
    options.add_spin(name, number, range, [&number](int value) { number = value; });
  };
  add_number("Threads", character.threads, {1, 256});
  options.add_spin("Seed", static_cast<int>(character.seed), {0, std::numeric_limits<int>::max()},
                   [&character](int seed) { character.seed = static_cast<std::uint64_t>(seed); });
  add_number("KingDefenseStep", character.temperament.king_defense_step, {-1000, 1000});

  options.add_check("UCI_LimitStrength", character.limits_strength,
                    [&character](bool on) { character.limits_strength = on; });
  add_number("UCI_Elo", character.elo,
             {search::Handicap::least_elo, search::Handicap::greatest_elo});
  options.add_string("EvalFile", "", [&character](const std::string& file) {
    character.network = file.empty() ? nullptr : eval::Network::load(file);
  });
  search::RolloutStyle& rollout = character.rollout;
  add_number("MovesAhead", rollout.moves_ahead, {0, 500});
  add_number("Cautiousness", rollout.cautiousness, {1, 100'000'000});
  options.add_string(
      "DefenseToAttackRatio", (std::ostringstream() << rollout.defense_to_attack_ratio).str(),
      [&rollout](const std::string& text) { rollout.defense_to_attack_ratio = parse_ratio(text); });
}

}  // namespace ajeeb::uci
