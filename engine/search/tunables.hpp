// The search's tunable numbers, which tunables.inc lists. They are constants, except in a build
// with AJEEB_TUNING, where each search takes them from its options.
#pragma once

#include <algorithm>
#include <array>
#include <string_view>

namespace ajeeb::search::tunables {

struct Declaration {
  std::string_view name;
  int value;
  int least;
  int most;

  /// How far SPSA perturbs it at the end of a run.
  [[nodiscard]] double final_step() const { return std::max((most - least) / 20.0, 0.5); }
};

/// SPSA's learning rate at the end of a run of some tens of thousands of games.
inline constexpr double usual_final_rate = 0.002;

inline constexpr std::array declarations = {
#define AJEEB_TUNABLE(name, value, least, most) Declaration{#name, value, least, most},
#include "engine/search/tunables.inc"
#undef AJEEB_TUNABLE
};

/// In the order of `declarations`.
using Values = std::array<int, declarations.size()>;

inline constexpr Values defaults = {
#define AJEEB_TUNABLE(name, value, least, most) value,
#include "engine/search/tunables.inc"
#undef AJEEB_TUNABLE
};

#ifdef AJEEB_TUNING

inline constexpr bool adjustable = true;

#define AJEEB_TUNABLE(name, value, least, most) inline thread_local int name = value;
#include "engine/search/tunables.inc"
#undef AJEEB_TUNABLE

/// Sets the calling thread's numbers.
inline void use(const Values& values) {
  std::size_t next = 0;
#define AJEEB_TUNABLE(name, value, least, most) name = values[next++];
#include "engine/search/tunables.inc"
#undef AJEEB_TUNABLE
}

#else

inline constexpr bool adjustable = false;

#define AJEEB_TUNABLE(name, value, least, most) inline constexpr int name = value;
#include "engine/search/tunables.inc"
#undef AJEEB_TUNABLE

inline void use(const Values& /*values*/) {}

#endif

}  // namespace ajeeb::search::tunables
