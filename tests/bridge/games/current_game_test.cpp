#include "bridge/games/current_game.hpp"

#include "bridge/games/chess_game.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/games.hpp"

namespace ajeeb::games {
namespace {

using test::has;

ChessGame game(const std::string& moves, std::string_view fen = chess::initial_fen) {
  return ChessGame(test::game_of(moves, fen));
}

std::string change(const Game& before, const Game& after) {
  const GameChange found = find_change(before, after);
  return found.jump
             ? "jump"
             : "-" + std::to_string(found.taken_back) + " +" + std::to_string(found.played.size());
}

TEST_CASE("A game grows or takes back up to two plies and otherwise jumps") {
  CHECK(change(game("e4"), game("e4")) == "-0 +0");
  CHECK(change(game("e4"), game("e4 e5 Nf3 Nc6")) == "-0 +3");
  CHECK(change(game("e4 e5 Nf3"), game("e4")) == "-2 +0");
  CHECK(change(game("e4 e5 Nf3"), game("e4 e5 f4")) == "-1 +1");
  CHECK(change(game("e4 e5 Nf3"), game("")) == "jump");
  CHECK(change(game("e4"), game("", test::kiwipete)) == "jump");
}

TEST_CASE("A game that is restated from a later FEN is the same game") {
  const auto from = [](const char* played, const char* moves) {
    return game(moves, game(played).fen());
  };
  CHECK(change(game("e4 e5 Nf3"), from("e4 e5", "Nf3 Nc6")) == "-0 +1");
  CHECK(change(game("e4 e5"), from("e4 e5 Nf3", "")) == "-0 +1");
  CHECK(change(game("e4 e5"), from("e4 e5 Nf3 Nc6", "")) == "-0 +2");
  CHECK(change(from("e4 e5", "Nf3"), game("e4 e5 Nf3 Nc6")) == "-0 +1");
}

TEST_CASE("The first to come drives until they leave") {
  CurrentGame current_game(game("").clone(), GameOwner::replay);
  current_game.take_control(1, GameOwner::gui, false);
  CHECK_THROWS_WITH(current_game.take_control(2, GameOwner::gui, true),
                    has("a GUI is already playing"));
  current_game.leave(2);
  CHECK_THROWS(current_game.give_to_people(true));
  current_game.leave(1);
  CHECK_NOTHROW(current_game.take_control(2, GameOwner::gui, false));
}

TEST_CASE("A console keeps drivers away until it leaves") {
  CurrentGame current_game(game("").clone(), GameOwner::people);
  current_game.reserve(1);
  CHECK_THROWS_WITH(current_game.take_control(2, GameOwner::gui, true),
                    has("the console is already playing"));
  current_game.leave(1);
  CHECK_NOTHROW(current_game.take_control(2, GameOwner::gui, false));
}

TEST_CASE("An unfinished game is not replaced unasked") {
  const auto played = [](const char* moves, GameOwner owner) {
    return CurrentGame(game(moves).clone(), owner);
  };
  CHECK_THROWS_WITH(played("e4", GameOwner::gui).take_control(1, GameOwner::replay, false),
                    has("--replace"));
  CHECK_THROWS(played("e4", GameOwner::gui).give_to_people(false));
  CHECK_THROWS(played("e4", GameOwner::people).give_to_people(false));
  CHECK_NOTHROW(played("e4", GameOwner::gui).take_control(1, GameOwner::replay, true));
  CHECK_NOTHROW(played("f3 e5 g4 Qh4", GameOwner::gui).give_to_people(false));
}

}  // namespace
}  // namespace ajeeb::games
