// Runs the fastest build of the engine that this processor can. See tiers.cmake.

using Main = int(int argc, char** argv);
using Initialiser = void (*)();

extern "C" {
Main ajeeb_plain_main, ajeeb_popcnt_main, ajeeb_avx2_main, ajeeb_pext_main, ajeeb_avx512_main;
extern const Initialiser ajeeb_plain_initialise, ajeeb_popcnt_initialise, ajeeb_avx2_initialise,
    ajeeb_pext_initialise, ajeeb_avx512_initialise;
}

namespace {

struct Tier {
  Initialiser initialise;
  Main* main;
};

Tier best_tier() {
  const bool has_popcnt = __builtin_cpu_supports("popcnt") && __builtin_cpu_supports("sse3") &&
                          __builtin_cpu_supports("ssse3") && __builtin_cpu_supports("sse4.1") &&
                          __builtin_cpu_supports("sse4.2");
  const bool has_avx2 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
                        __builtin_cpu_supports("bmi2");
  const bool has_avx512 = __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512bw") &&
                          __builtin_cpu_supports("avx512dq") &&
                          __builtin_cpu_supports("avx512vl") &&
                          __builtin_cpu_supports("avx512vpopcntdq");
  if (!has_popcnt) return {ajeeb_plain_initialise, ajeeb_plain_main};
  if (!has_avx2) return {ajeeb_popcnt_initialise, ajeeb_popcnt_main};
  if (has_avx512) return {ajeeb_avx512_initialise, ajeeb_avx512_main};
  // AMD's processors before Zen 3 have PEXT, but run it far slower than a multiplication.
  if (__builtin_cpu_is("amdfam15h") || __builtin_cpu_is("amdfam17h"))
    return {ajeeb_avx2_initialise, ajeeb_avx2_main};
  return {ajeeb_pext_initialise, ajeeb_pext_main};
}

}  // namespace

int main(int argc, char** argv) {
  const Tier tier = best_tier();
  tier.initialise();
  return tier.main(argc, argv);
}
