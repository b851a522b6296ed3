// The targets that read UCI.

#include "bridge/gui/relay.hpp"
#include "bridge/players/engine_profile.hpp"
#include "engine/uci/session.hpp"
#include "tests/fuzz/targets.hpp"
#include "tests/support/manual_clock.hpp"

namespace ajeeb::fuzz {
namespace {

/// These would have the fuzzer open files, or take the machine's memory and cores.
bool reaches_outside(const std::string& option) {
  constexpr std::array names = {"hash", "threads", "syzygypath", "evalfile"};
  return std::find(names.begin(), names.end(), text::lower(option)) != names.end();
}

}  // namespace

// A line that begins with '<' is the engine's, and any other the GUI's.
bool uci_relay(const std::string& input) {
  bool shown = false;
  const auto send = [](const std::string& line) {
    expect(line.find('\n') == std::string::npos, "a line is one line");
  };
  test::ManualClock clock;
  gui::GameTracker tracker(clock, [&](const games::Game& game, std::optional<chess::Color>, bool) {
    shown = true;
    expect(if_read([&] { return games::make_game(game.record()); },
                   [&](const auto& copy) {
                     expect(copy->now() == game.now(), "the table gets the GUI's position");
                   }),
           "the table takes the GUI's game");
  });
  gui::Relay relay({send, send, [] { return uci::Options(); }, [] {}}, tracker);
  players::EngineProfile profile;
  for (const std::string_view line : text::split(input, '\n')) {
    if (line.starts_with('<')) {
      relay.from_engine(std::string(line.substr(1)));
      profile.read(line.substr(1));
    } else {
      relay.from_gui(std::string(line));
      static_cast<void>(profile.takes({"Hash", std::string(line)}));
    }
    clock.pass(platform::Milliseconds(200));
  }
  relay.on_end_of_input();
  return shown;
}

// Each search gets a bound, so that the fuzzer's time goes to many positions.
bool uci_engine(const std::string& input) {
  int asked = 0;
  int answered = 0;
  {
    uci::Session session([&](const std::string& lines) {
      for (const std::string_view line : text::split(lines, '\n'))
        answered += line.starts_with("bestmove ") ? 1 : 0;
      return true;
    });
    session.handle("setoption name Hash value 1");
    for (const std::string_view line : text::split(input, '\n')) {
      text::Words words(line);
      const uci::Verb verb = uci::read_verb(words);
      if (verb == uci::Verb::setoption && reaches_outside(uci::parse_setoption(words).name))
        continue;
      if (verb == uci::Verb::go && uci::parse_go(words).perft) continue;
      asked += verb == uci::Verb::go ? 1 : 0;
      if (!session.handle(std::string(line) +
                          (verb == uci::Verb::go ? " nodes 200 nodes 200" : "")))
        break;
    }
  }
  expect(answered == asked, "each go gets one bestmove");
  return answered > 0;
}

}  // namespace ajeeb::fuzz
