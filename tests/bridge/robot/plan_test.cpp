#include "bridge/robot/plan.hpp"

#include "tests/support/catch.hpp"
#include "tests/support/games.hpp"

namespace ajeeb::robot {
namespace {

using Steps = std::vector<std::string>;

Steps plan_for(const char* fen, const char* move, const char* slots = "") {
  const chess::Game game = test::game_of(move, fen);
  const Plan plan = make_plan(game.start().placement(), Storage::parse(slots).value(),
                              game.position().placement());
  Steps steps;
  for (const Transfer& transfer : plan.transfers)
    steps.push_back(to_text(transfer.from) +
                    (transfer.to == Place(Bin()) ? " off" : to_text(transfer.to)));
  for (const PieceRequest& request : plan.requests) steps.push_back(describe(request));
  return steps;
}

TEST_CASE("Each kind of move is planned from the difference that it makes") {
  CHECK(plan_for(test::kiwipete, "a3") == Steps{"a2a3"});
  CHECK(plan_for(test::kiwipete, "Nxf7") == Steps{"f7 off", "e5f7"});
  CHECK(plan_for(test::kiwipete, "O-O") == Steps{"e1g1", "h1f1"});
  CHECK(plan_for(test::kiwipete, "O-O-O") == Steps{"e1c1", "a1d1"});
  CHECK(plan_for("4k3/8/8/3pP3/8/8/8/4K3 w - d6", "exd6") == Steps{"d5 off", "e5d6"});
  CHECK(plan_for("r6k/1P6/8/8/8/8/8/4K3 w", "bxa8=Q") ==
        Steps{"a8 off", "b7a8", "take the white pawn off a8 and put a white queen on a8"});
}

TEST_CASE("A king and rook that trade places go through a free square") {
  CHECK(plan_for("4k3/8/8/8/8/8/PPPPPPPP/5KR1 w G", "O-O") == Steps{"g1h1", "f1g1", "h1f1"});
}

TEST_CASE("Slots take captured pieces and give promoted ones") {
  const char* const promoting = "r6k/1P6/8/8/8/8/8/4K3 w";
  CHECK(plan_for(promoting, "bxa8=Q", "Q./..") ==
        Steps{"b7white slot 2", "a8black slot 2", "white slot 1a8"});
  CHECK(plan_for(promoting, "b8=N", "Q./..") ==
        Steps{"b7white slot 2", "put a white knight on b8"});
  CHECK(plan_for(promoting, "b8=Q", "Q/?") == Steps{"white slot 1b8", "b7white slot 1"});
  CHECK(plan_for(test::kiwipete, "Nxf7", "Q./q?") == Steps{"f7 off", "e5f7"});
}

/// A letter for each square, then White's slots, '/', and Black's.
std::string contents_of(const Layout& layout, const std::string& slots) {
  std::string contents;
  for (const Piece piece : layout.values) contents += piece == Piece::none ? '.' : letter_of(piece);
  return contents + slots;
}

std::size_t index_in(const std::string& contents, const Place& place) {
  if (const Slot* const slot = std::get_if<Slot>(&place))
    return slot->index + (slot->side == chess::Color::white ? 64 : contents.find('/') + 1);
  return static_cast<std::size_t>(std::get<Square>(place));
}

std::string any_slots(test::Rng& rng) {
  std::string slots;
  const std::size_t count = rng.below(3) * rng.below(10);
  for (const std::string letters : {"PPPPNBRQ?......", "ppppnbrq?......"}) {
    for (std::size_t i = 0; i < count; ++i) slots += letters[rng.below(letters.size())];
    slots += '/';
  }
  return count == 0 ? "" : slots.substr(0, slots.size() - 1);
}

/// Empty if the plan is sound.
std::string fault_of_plan(const Layout& first, const std::string& slots, const Layout& wanted) {
  const Plan plan = make_plan(first, Storage::parse(slots).value(), wanted);
  std::string contents = contents_of(first, slots);
  const std::string goal = contents_of(wanted, "");
  std::array<int, 128> lacking{};
  const auto lack = [&](char letter) -> int& {
    return lacking.at(static_cast<unsigned char>(letter));
  };
  for (const char letter : goal) ++lack(letter);
  for (const char letter : contents) --lack(letter);
  const auto swap_on = [&](const Place& place, char letter) {
    return std::exchange(contents.at(index_in(contents, place)), letter);
  };

  for (const Transfer& transfer : plan.transfers) {
    const char piece = letter_of(transfer.piece);
    const std::size_t from = index_in(contents, transfer.from);
    if (swap_on(transfer.from, '.') != piece) return "it grips air for " + describe(transfer);
    if (from < goal.size() && goal[from] == piece)
      return "it needlessly moves " + describe(transfer);
    if (transfer.to != Place(Bin()) && swap_on(transfer.to, piece) != '.')
      return "there is no room for " + describe(transfer);
  }
  for (const PieceRequest& request : plan.requests) {
    const char replaced = request.replaces == Piece::none ? '.' : letter_of(request.replaces);
    if (swap_on(request.square, letter_of(request.wanted)) != replaced)
      return "it mistakes what is on " + name_of(request.square);
    if (--lack(letter_of(request.wanted)) < 0) return "it asks for a piece that it has";
  }
  return contents.starts_with(goal) ? "" : "it ends with " + contents;
}

TEST_CASE("A plan leads from any board to any other and asks for just what it lacks") {
  test::Rng rng(12);
  std::vector<Layout> layouts(200);
  for (Layout& layout : layouts) {
    layout = test::random_game(rng, rng.below(3) * rng.below(80), test::random_chess960_start(rng))
                 .position()
                 .placement();
  }
  for (int round = 0; round < 10'000; ++round) {
    const Layout& first = layouts[rng.below(layouts.size())];
    const Layout& wanted = layouts[rng.below(layouts.size())];
    const std::string slots = any_slots(rng);
    CAPTURE(to_fen(first), slots, to_fen(wanted));
    REQUIRE_THAT(fault_of_plan(first, slots, wanted), Catch::Matchers::Equals(""));
  }
}

}  // namespace
}  // namespace ajeeb::robot
