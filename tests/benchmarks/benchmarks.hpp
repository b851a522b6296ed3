#pragma once

// What scripts/bench measures. docs/reference/figures.md has the results.

#include <algorithm>
#include <chrono>
#include <vector>

namespace ajeeb::benchmark {

void perft();
void bridge();
void pages();
void rollout();
void guards();
void ties();
void hidden_values();
void strength();
void levels();
void move_matching();
void habits();
void conversion();
void textbook_endings();
void threads();
void tactics();
void mates();
void arm();
void faults();
/// How often each kind of robot, taught with noise, plays a game with no fault.
void robots();
void stop();
void camera();
void recordings();
void side_views();
void careless();
void all_interfaces();
void reviews();
void daemon();
void checkers_perft();
void checkers_matches();
void checkers_levels();
void checkers_endings();

template <class Work>
double seconds_for(Work work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

/// The value that `share` of the others lie below.
inline double quantile(std::vector<double> values, double share) {
  std::sort(values.begin(), values.end());
  return values.at(static_cast<std::size_t>(share * static_cast<double>(values.size())));
}

inline double median(const std::vector<double>& values) { return quantile(values, 0.5); }

}  // namespace ajeeb::benchmark
