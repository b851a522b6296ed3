#pragma once

#include "bridge/session/game_session.hpp"
#include "tests/bridge/players/scripted_engine.hpp"

namespace ajeeb::session {

/// A new session, with one page open.
struct SessionFixture {
  SessionFixture() { ask(JoinGame{}); }

  std::string ask(const Request& request, games::ClientId client_id = 1) {
    std::string answer = game_session.handle(client_id, request);
    clock.pass({});
    return answer;
  }
  void play(const std::string& move) { ask(PlayMove{move}); }
  void begin(GameOptions game_options) {
    game_options.replace = true;
    ask(NewGame{.options = game_options});
  }
  [[nodiscard]] Scene scene() const { return *game_session.scene(); }
  [[nodiscard]] std::string moves() const {
    return text::join(current_game.game().record().moves, " ");
  }

  test::ManualClock clock;
  test::ScriptedEngine engine{clock};
  games::CurrentGame current_game{games::make_game({}), games::GameOwner::replay};
  games::MovedByHand moved{};
  bool doubted = false;
  GameSession game_session{clock,
                           current_game,
                           {},
                           false,
                           {{{"", engine.spawn()}},
                            [this](NextGame next) {
                              moved = next.by_hand;
                              doubted = next.doubt;
                              current_game.set_game(std::move(next.game), next.by_hand,
                                                    next.identity);
                            },
                            [](const std::string&) {},
                            [] {}}};
};

}  // namespace ajeeb::session
