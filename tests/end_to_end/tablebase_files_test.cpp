#include "tests/end_to_end/bridge_fixture.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/games.hpp"

#ifdef AJEEB_HAS_FATHOM

namespace ajeeb::test {
namespace {

/// A copy of the tables, and an engine.
struct Tablebases {
  Tablebases() {
    if (!originals.empty()) std::filesystem::copy(originals, files / "");
  }

  std::string open(const std::string& path) {
    program.send("setoption name SyzygyPath value " + path + ";isready");
    return program.read_through("readyok");
  }
  bool looks_up(const std::string& fen) {
    program.send("position fen " + fen + ";go depth 6");
    const std::string output = program.read_through("bestmove");
    return has(" cp 20000").match(output);
  }
  /// The queen takes the knight, and a queen beats a rook.
  bool uses_four_men() { return looks_up("8/8/3rk3/8/8/7n/8/K4Q2 w"); }
  void replace(const std::string& name, const std::string& bytes) const {
    std::filesystem::remove(files / name);
    files.write(name, bytes);
  }

  std::string originals = outside_data("syzygy");
  TempFolder files;
  Program program{engine};
};

TEST_CASE_METHOD(Tablebases, "Tables can be closed after a search and opened again") {
  if (originals.empty()) return;
  for (const char* const none : {"", "<empty>", "/no/tables", ":"}) {
    INFO(none);
    CHECK(open(':' + originals + "::" + files / "" + ':') == "readyok\n");
    CHECK(uses_four_men());
    open(none);
    CHECK_FALSE(uses_four_men());
    CHECK_FALSE(looks_up("8/8/3rk3/8/8/8/8/Q6K w"));
  }
  CHECK(program.finish().status == 0);
}

TEST_CASE_METHOD(Tablebases, "A damaged table is named and not read") {
  if (originals.empty()) return;
  const std::string name = GENERATE("KQvKR.rtbw", "KQvKR.rtbz");
  const std::string whole = contents_of(files / name);
  const std::size_t size = whole.size();
  std::vector<std::pair<std::string, std::string>> damages = {
      {"", "cut short"},
      {whole.substr(0, 16), "cut short"},
      {whole.substr(0, size / 2 + 1), "cut short"},
      {whole.substr(0, 64 * 5 + 16), "checksum"},
      {std::string(size, '\0'), "does not begin"},
      {whole.substr(0, 100) + std::string(size - 100, '\0'), "ends in zeros"},
      {contents_of(files / ("KRvKN" + name.substr(5))), "another ending"}};
  Rng rng(14);
  for (int round = 0; round < 30; ++round) {
    std::string bytes = whole;
    char& byte = bytes[4 + rng.below(round % 2 == 0 ? 200 : size - 4)];
    byte = static_cast<char>(byte ^ 1 << rng.below(8));
    damages.emplace_back(bytes, "checksum");
  }
  for (const auto& [bytes, cause] : damages) {
    replace(name, bytes);
    CHECK_THAT(open(files / ""), has(name) && has(cause) && has("4 men or more are not used"));
    CHECK_FALSE(uses_four_men());
    CHECK_FALSE(looks_up("8/8/3rk3/8/8/8/8/Q6K w"));
  }
  replace(name, whole);
  CHECK(open(files / "") == "readyok\n");
  CHECK(uses_four_men());
  CHECK(program.finish().status == 0);
}

TEST_CASE_METHOD(Tablebases, "An unfinished table of six men leaves the smaller ones in use") {
  if (originals.empty()) return;
  files.write("KRPPvKR.rtbw", "\x71\xE8\x23\x5D" + std::string(64 * 100 + 12, '\0'));
  CHECK_THAT(open(files / ""), has("KRPPvKR.rtbw") && has("ends in zeros") && has("6 men or more"));
  CHECK(uses_four_men());
}

}  // namespace
}  // namespace ajeeb::test

#endif
