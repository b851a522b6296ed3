#include "tests/fuzz/targets.hpp"

#include <cstdint>
#include <cstdlib>

namespace ajeeb::fuzz {

const std::map<std::string, Target>& targets() {
  static const std::map<std::string, Target> all = {{"fen", fen},
                                                    {"pgn", pgn},
                                                    {"pdn", pdn},
                                                    {"calibration", calibration_file},
                                                    {"state", state_file},
                                                    {"uci", uci_relay},
                                                    {"engine", uci_engine},
                                                    {"firmware", firmware_end},
                                                    {"link", bridge_end},
                                                    {"minecraft", minecraft_replies},
                                                    {"page", page_message},
                                                    {"config", config_file},
                                                    {"boards", contact_boards}};
  return all;
}

}  // namespace ajeeb::fuzz

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const char* const name = std::getenv("AJEEB_FUZZ_TARGET");
  ajeeb::fuzz::targets().at(name != nullptr ? name : "")({data, data + size});
  return 0;
}
