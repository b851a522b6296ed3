// Runs the fastest build of the engine that this processor can. See tiers.cmake.

using Main = int(int argc, char** argv);
using Initialiser = void (*)();

extern "C" {
Main ajeeb_plain_main, ajeeb_popcnt_main, ajeeb_avx2_main, ajeeb_pext_main;
extern const Initialiser ajeeb_plain_initialise, ajeeb_popcnt_initialise, ajeeb_avx2_initialise,
    ajeeb_pext_initialise;
}

namespace {

struct Tier {
  Initialiser initialise;
  Main* main;
};

Tier best_tier() {
  if (__builtin_cpu_supports("x86-64-v2") == 0) return {ajeeb_plain_initialise, ajeeb_plain_main};
  if (__builtin_cpu_supports("x86-64-v3") == 0) return {ajeeb_popcnt_initialise, ajeeb_popcnt_main};
  // AMD's processors before Zen 3 have PEXT, but run it far slower than a multiplication.
  if (__builtin_cpu_is("amdfam15h") != 0 || __builtin_cpu_is("amdfam17h") != 0)
    return {ajeeb_avx2_initialise, ajeeb_avx2_main};
  return {ajeeb_pext_initialise, ajeeb_pext_main};
}

}  // namespace

int main(int argc, char** argv) {
  const Tier tier = best_tier();
  tier.initialise();
  return tier.main(argc, argv);
}
