#include "engine/uci/search_options.hpp"

#include <charconv>
#include <limits>
#include <sstream>

#include "engine/players/skill_level.hpp"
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

void add_search_options(Options& options, search::SearchOptions& search_options) {
  const auto add_number = [&](const std::string& name, int& number, Range range) {
    options.add_spin(name, number, range, [&number](int value) { number = value; });
  };
  add_number("Threads", search_options.threads, {1, 256});
  options.add_spin(
      "Seed", static_cast<int>(search_options.seed), {0, std::numeric_limits<int>::max()},
      [&search_options](int seed) { search_options.seed = static_cast<std::uint64_t>(seed); });
  add_number("KingDefenseStep", search_options.eval_options.king_defense_step, {-1000, 1000});

  options.add_check("UCI_LimitStrength", search_options.limits_strength,
                    [&search_options](bool on) { search_options.limits_strength = on; });
  add_number("UCI_Elo", search_options.elo,
             {search::SkillLevel::least_elo, search::SkillLevel::greatest_elo});
  add_number("Variety", search_options.variety, {0, 200});
  options.add_string("EvalFile", "", [&search_options](const std::string& file) {
    search_options.network = file.empty() ? nullptr : eval::Network::load(file);
  });
  search::RolloutOptions& rollout = search_options.rollout;
  add_number("MovesAhead", rollout.moves_ahead, {0, 500});
  add_number("Cautiousness", rollout.cautiousness, {1, 100'000'000});
  options.add_string(
      "DefenseToAttackRatio", (std::ostringstream() << rollout.defense_to_attack_ratio).str(),
      [&rollout](const std::string& text) { rollout.defense_to_attack_ratio = parse_ratio(text); });

  for (std::size_t i = 0; search::tunables::adjustable && i < search_options.tunables.size(); ++i) {
    const search::tunables::Declaration& tunable = search::tunables::declarations[i];
    add_number(std::string(tunable.name), search_options.tunables[i],
               {tunable.least, tunable.most});
  }
}

}  // namespace ajeeb::uci
