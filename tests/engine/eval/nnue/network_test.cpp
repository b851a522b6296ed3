#include "engine/eval/endgame.hpp"
#include "engine/eval/nnue/accumulator.hpp"
#include "engine/eval/nnue/kernels.hpp"
#include "engine/eval/nnue/network_file.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/games.hpp"

namespace ajeeb::eval {
namespace {

using test::has;

TEST_CASE("The incremental evaluation equals a fresh one") {
  const Network& network = *Network::built_in();
  test::Rng rng(51);
  for (int round = 0; round < 60; ++round) {
    const chess::Game game = test::random_game(
        rng, 250, round % 2 == 0 ? chess::Position::initial() : test::random_chess960_start(rng));
    Accumulator accumulator(network, game.start());
    for (std::size_t ply = 1; ply < game.positions().size(); ++ply) {
      accumulator =
          Accumulator(network, accumulator, game.positions()[ply - 1], game.positions()[ply]);
      REQUIRE(accumulator == Accumulator(network, game.positions()[ply]));
    }
  }
}

TEST_CASE("Castling that swaps king and rook is followed") {
  const Network& network = *Network::built_in();
  const chess::Game game = test::game_of("O-O", "4k3/8/8/8/8/8/8/5KR1 w G");
  CHECK(Accumulator(network, Accumulator(network, game.start()), game.start(), game.position()) ==
        Accumulator(network, game.position()));
}

TEST_CASE("Every kernel gives the exact sum") {
  test::Rng rng(52);
  for (int round = 0; round < 300; ++round) {
    Network::Row hidden{};
    Network::Row weights{};
    std::int64_t exact = 0;
    for (std::size_t i = 0; i < Network::width; ++i) {
      hidden[i] =
          static_cast<std::int16_t>(round == 0 ? 30'000 : static_cast<int>(rng.below(900)) - 300);
      weights[i] =
          static_cast<std::int16_t>(round == 0 ? 127 : static_cast<int>(rng.below(255)) - 127);
      const std::int64_t value = std::clamp<int>(hidden[i], 0, 255);
      exact += value * value * weights[i];
    }
    REQUIRE(kernels::portable(hidden, weights) == exact);
    REQUIRE(kernels::native(hidden, weights) == exact);
  }
}

TEST_CASE("A network of version 1 is read as its format says") {
  std::string bytes = "ajeeb network 1 128\n";
  const std::size_t header = bytes.size();
  bytes.append(std::size_t{2} * (769 * 128 + 4 * 257), '\0');
  // The first neuron is 255 for an own pawn on e2, and the mover's weighs 64 with few men.
  bytes[header + std::size_t{2} * 128 * 12] = '\xFF';
  bytes[header + std::size_t{2} * 769 * 128] = 64;
  bytes.back() = 1;  // The bias for a full board.
  const auto network = Network::parse(bytes);
  const auto output = [&](const char* fen) {
    return Accumulator(*network, chess::parse_fen(fen)).output(*network, chess::parse_fen(fen));
  };
  CHECK(output("4k3/8/8/8/8/8/4P3/4K3 w") == 220);
  CHECK(output("4k3/8/8/8/8/8/4P3/4K3 b") == 0);
  CHECK(output("1k6/3p4/8/8/8/8/8/4K3 b") == 220);
  CHECK(network->to_bytes().substr(header, bytes.size() - header) == bytes.substr(header));

  CHECK_THROWS_WITH(Network::parse("ajeeb network 3 128\n"), has("version 1 or 2"));
  CHECK_THROWS_WITH(Network::parse(bytes.substr(0, 1000)), has("cut short"));
  CHECK_THROWS_WITH(Network::parse(bytes + 'x'), has("more after"));
  bytes[header + 1] = 100;
  CHECK_THROWS_WITH(Network::parse(bytes), has("out of range"));
}

TEST_CASE("A network of version 2 ends with the CRC-32C of its numbers") {
  CHECK(NetworkFormat{"network", "128", 9}.wrap("123456789") ==
        "ajeeb network 2 128\n123456789\x83\x92\x06\xE3");
  std::string bytes = Network::built_in()->to_bytes();
  CHECK(Network::parse(bytes)->to_bytes() == bytes);
  bytes[5000] ^= 1;
  CHECK_THROWS_WITH(Network::parse(bytes), has("checksum"));
}

TEST_CASE("A network of either version whose tail is zeros is refused") {
  const std::string newest = Network::built_in()->to_bytes();
  const std::string first = "ajeeb network 1 128\n" + newest.substr(20, newest.size() - 24);
  CHECK(Network::parse(first)->to_bytes() == newest);
  for (std::string bytes : {first, newest}) {
    for (const std::size_t zeros : {64U, 4096U, 150'000U}) {
      bytes.replace(bytes.size() - zeros, zeros, zeros, '\0');
      CHECK_THROWS_WITH(Network::parse(bytes), has("ends in zeros"));
    }
  }
}

TEST_CASE("A lead that cannot mate is doubted and one that can is sure") {
  const auto mended = [](const char* fen) {
    return with_endgame_rules(chess::parse_fen(fen), 320);
  };
  CHECK(mended("4k3/8/8/8/8/8/8/1N2K1N1 w") == 20);
  CHECK(mended("r3k3/8/8/8/8/8/8/1RB1K3 w") == 80);
  CHECK(mended("4k3/p7/8/8/8/8/P7/4K3 w") == 320);
  CHECK(mended("4k3/8/8/8/8/8/8/R3K3 w") > 4000);
  CHECK(mended("7k/5Q2/6K1/8/8/8/8/8 b") == 0);
}

}  // namespace
}  // namespace ajeeb::eval
