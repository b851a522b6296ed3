#include "bridge/table/table.hpp"

#include "bridge/table/chess_game.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/games.hpp"

namespace ajeeb::table {
namespace {

using test::has;

ChessGame game(const std::string& moves, std::string_view fen = chess::initial_fen) {
  return ChessGame(test::game_of(moves, fen));
}

std::string change(const Game& before, const Game& after) {
  const Change found = find_change(before, after);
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
  Table table(game("").clone(), Seat::replay);
  table.take_seat(1, Seat::gui, game("e4"), false);
  CHECK_THROWS_WITH(table.take_seat(2, Seat::gui, game("d4"), true),
                    has("a GUI is already playing"));
  table.leave(2);
  CHECK_THROWS(table.take_seat(2, Seat::console, game(""), true));
  table.leave(1);
  CHECK_NOTHROW(table.take_seat(2, Seat::gui, game("d4"), false));
}

TEST_CASE("An unfinished game is not replaced unasked") {
  const auto take = [](const char* moves, Seat owner, Seat seat, const char* other_moves,
                       bool replace = false) {
    Table(game(moves).clone(), owner).take_seat(1, seat, game(other_moves), replace);
  };
  CHECK_THROWS_WITH(take("e4", Seat::gui, Seat::replay, ""), has("--replace"));
  CHECK_THROWS(take("e4", Seat::gui, Seat::console, "e4"));
  CHECK_THROWS(take("e4", Seat::console, Seat::console, ""));
  CHECK_NOTHROW(take("e4", Seat::console, Seat::console, "e4"));
  CHECK_NOTHROW(take("e4", Seat::gui, Seat::replay, "", true));
  CHECK_NOTHROW(take("f3 e5 g4 Qh4", Seat::gui, Seat::console, ""));
}

}  // namespace
}  // namespace ajeeb::table
