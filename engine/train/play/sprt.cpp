#include "engine/train/play/sprt.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <sstream>

#include "engine/text/errors.hpp"
#include "engine/text/text_file.hpp"
#include "engine/text/words.hpp"

namespace ajeeb::train {
namespace {

constexpr std::string_view match_header = "ajeeb match 1";
constexpr double elo_to_prove = 10;
constexpr double error_rate = 0.05;

double score_for(double elo) { return 1 / (1 + std::pow(10, -elo / 400)); }
double elo_for(double score) { return 400 * std::log10(score / (1 - score)); }

/// The candidate's mean score, from 0 to 1, and the variance of that mean.
struct Estimate {
  double mean = 0;
  double variance = 0;
};

/// One pair of each result is added to those that were played. Otherwise a few pairs with the same
/// result would have no variance, and would decide the test at once.
Estimate estimate_from(const Sprt& test) {
  const double pairs = test.pairs() + static_cast<double>(test.counts.size());
  double mean = 0;
  double mean_square = 0;
  for (std::size_t half_points = 0; half_points < test.counts.size(); ++half_points) {
    const double score = static_cast<double>(half_points) / 4;
    const double share = (test.counts[half_points] + 1) / pairs;
    mean += share * score;
    mean_square += share * score * score;
  }
  return {mean, (mean_square - mean * mean) / pairs};
}

}  // namespace

Sprt Sprt::read(const std::filesystem::path& file) {
  Sprt test;
  if (!std::filesystem::exists(file)) return test;
  std::istringstream text(text::read_file(file, 1));
  std::string first_line;
  std::getline(text, first_line);
  for (int& count : test.counts) text >> count;
  if (!text || text::trim(first_line) != match_header || std::ranges::min(test.counts) < 0)
    throw InputError(file.string() + " is not a match of version 1. Remove it to play afresh");
  return test;
}

std::string Sprt::to_file() const {
  std::string text(match_header);
  for (const int count : counts) text += '\n' + std::to_string(count);
  return text + '\n';
}

int Sprt::pairs() const { return std::accumulate(counts.begin(), counts.end(), 0); }

// The mean score is taken to be normally distributed under both hypotheses.
double Sprt::log_likelihood_ratio() const {
  const auto [mean, variance] = estimate_from(*this);
  const double equal = score_for(0);
  const double better = score_for(elo_to_prove);
  return (better - equal) * (2 * mean - equal - better) / (2 * variance);
}

Sprt::Verdict Sprt::verdict() const {
  const double ratio = log_likelihood_ratio();
  if (std::abs(ratio) < std::log((1 - error_rate) / error_rate)) return Verdict::undecided;
  return ratio > 0 ? Verdict::better : Verdict::no_better;
}

std::string Sprt::summary() const {
  const auto [mean, variance] = estimate_from(*this);
  const double elo_per_score = 400 / std::log(10) / (mean * (1 - mean));
  std::ostringstream text;
  text << (counts[1] + 2 * counts[2] + 3 * counts[3] + 4 * counts[4]) / 2.0 << " of " << 2 * pairs()
       << " (" << std::showpos << std::lround(elo_for(mean)) << std::noshowpos << " ± "
       << std::lround(1.96 * std::sqrt(variance) * elo_per_score) << " Elo)";
  return text.str();
}

}  // namespace ajeeb::train
