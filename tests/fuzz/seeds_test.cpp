#include "tests/fuzz/targets.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/files.hpp"

namespace ajeeb::fuzz {
namespace {

TEST_CASE("Each fuzz target takes its seeds and withstands what has been found") {
  for (const auto& [name, target] : targets()) {
    for (const auto& file :
         std::filesystem::directory_iterator(AJEEB_SOURCE_DIR "/tests/fuzz/seeds/" + name)) {
      INFO(file.path());
      const bool taken = target(test::contents_of(file.path()));
      CHECK((taken || file.path().filename().string().starts_with("found-")));
    }
  }
}

}  // namespace
}  // namespace ajeeb::fuzz
