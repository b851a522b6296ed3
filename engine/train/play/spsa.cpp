#include "engine/train/play/spsa.hpp"

#include <mutex>
#include <sstream>

#include "engine/chess/rng.hpp"
#include "engine/system/parallel_for.hpp"
#include "engine/text/errors.hpp"
#include "engine/text/text_file.hpp"
#include "engine/text/words.hpp"
#include "engine/train/data/samples.hpp"

namespace ajeeb::train {
namespace {

using search::tunables::declarations;

constexpr std::string_view spsa_header = "ajeeb spsa 1\n";

// The exponents are those that Spall recommends, and the delay is a tenth of the run.
constexpr double rate_exponent = 0.602;
constexpr double step_exponent = 0.101;
constexpr double rate_delay = 0.1;

double within_range(std::size_t index, double value) {
  return std::clamp<double>(value, declarations[index].least, declarations[index].most);
}

struct SpsaState {
  int pairs_played = 0;
  std::array<double, declarations.size()> values{};

  [[nodiscard]] std::string to_text() const {
    std::ostringstream text;
    text.precision(10);
    text << spsa_header << "pairs " << pairs_played << '\n';
    for (std::size_t i = 0; i < values.size(); ++i)
      text << declarations[i].name << ' ' << values[i] << '\n';
    return text.str();
  }

  static SpsaState read(const std::filesystem::path& file) {
    SpsaState state;
    std::ranges::copy(search::tunables::defaults, state.values.begin());
    if (!std::filesystem::exists(file)) return state;

    std::istringstream text(text::read_file(file, 1));
    const auto refuse = [&](std::string_view name) {
      throw InputError(file.string() + " is not a tuning of this build: it lacks a usable " +
                       text::quote(name));
    };
    const auto expect = [&](std::string_view name, int& number, int least, int most) {
      std::string word;
      if (!(text >> word >> number) || word != name || number < least || number > most)
        refuse(name);
    };
    std::string program;
    int version = 0;
    text >> program;
    expect("spsa", version, 1, 1);
    expect("pairs", state.pairs_played, 0, std::numeric_limits<int>::max());
    // Another release may have had other parameters, or other ranges.
    bool has_parameters = false;
    for (std::string name; text >> name;) {
      double value = 0;
      if (!(text >> value)) refuse(name);
      const auto* const known =
          std::ranges::find(declarations, name, &search::tunables::Declaration::name);
      if (known == declarations.end()) continue;
      const auto index = static_cast<std::size_t>(known - declarations.begin());
      state.values[index] = within_range(index, value);
      has_parameters = true;
    }
    if (!has_parameters) refuse(declarations.front().name);
    return state;
  }
};

}  // namespace

Spsa::Values Spsa::run(const std::filesystem::path& file, const PlayPair& play_pair,
                       std::ostream& log) const {
  SpsaState state = SpsaState::read(file);
  std::mutex mutex;
  const int first = std::min(state.pairs_played, pairs);
  system::parallel_for(static_cast<std::size_t>(pairs - first), threads, [&](std::size_t index) {
    const std::uint64_t number = static_cast<std::uint64_t>(first) + index + 1;
    const double part = static_cast<double>(number) / pairs;
    const double step_scale = std::pow(part, -step_exponent);
    const double rate =
        final_rate * std::pow((rate_delay + 1) / (rate_delay + part), rate_exponent);

    chess::Rng rng(number);
    std::array<double, declarations.size()> steps{};
    Values plus{};
    Values minus{};
    std::unique_lock lock(mutex);
    for (std::size_t i = 0; i < steps.size(); ++i) {
      const int sign = rng.below(2) == 0 ? 1 : -1;
      steps[i] = declarations[i].final_step() * step_factor * step_scale * sign;
      // Rounding at random keeps the mean, however small the step.
      const double rounding = static_cast<double>(rng.below(1000)) / 1000;
      plus[i] =
          static_cast<int>(within_range(i, std::floor(state.values[i] + steps[i] + rounding)));
      minus[i] =
          static_cast<int>(within_range(i, std::floor(state.values[i] - steps[i] + rounding)));
    }
    lock.unlock();
    const int wins_less_losses = play_pair(plus, minus, rng.bits()) - 2;

    lock.lock();
    for (std::size_t i = 0; i < steps.size(); ++i) {
      state.values[i] = within_range(
          i, state.values[i] + rate * wins_less_losses * steps[i] / (step_scale * step_scale));
    }
    ++state.pairs_played;
    write_atomically(file, state.to_text());
    if (state.pairs_played % 100 == 0) log << state.pairs_played << " pairs played" << std::endl;
  });

  Values result{};
  std::ranges::transform(state.values, result.begin(),
                         [](double value) { return static_cast<int>(std::lround(value)); });
  return result;
}

}  // namespace ajeeb::train
