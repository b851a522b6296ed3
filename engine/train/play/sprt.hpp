#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <string>

namespace ajeeb::train {

/// A sequential probability ratio test (SPRT) over pairs of games. It decides between "the
/// candidate is no better" and "it is 10 Elo better", and errs either way one time in twenty.
struct Sprt {
  enum class Verdict : std::uint8_t { undecided, better, no_better };

  /// How many pairs of games gave the candidate each score, from 0 to 4 half points.
  std::array<int, 5> counts{};

  /// A missing file is a test with no games. Throws InputError.
  [[nodiscard]] static Sprt read(const std::filesystem::path& file);
  [[nodiscard]] std::string to_file() const;

  [[nodiscard]] int pairs() const;
  [[nodiscard]] double log_likelihood_ratio() const;
  [[nodiscard]] Verdict verdict() const;
  /// For example, "1049.5 of 2000 (+17 ± 12 Elo)". The margin is for 95%.
  [[nodiscard]] std::string summary() const;
};

}  // namespace ajeeb::train
