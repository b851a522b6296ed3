#include "engine/eval/nnue/accumulator.hpp"
#include "engine/eval/nnue/kernels.hpp"
#include "engine/eval/nnue/network_file.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/games.hpp"

namespace ajeeb::eval {
namespace {

using test::has;

/// Each rank of the king has its own bucket, up to `king_buckets`.
Network random_network(test::Rng& rng, std::size_t width, std::size_t king_buckets) {
  NetworkShape shape{width};
  for (std::size_t square = 0; square < shape.king_bucket_of.size(); ++square)
    shape.king_bucket_of[square] =
        static_cast<std::uint8_t>(std::min(square / 4, king_buckets - 1));
  std::vector<std::int16_t> numbers((shape.inputs() + 1 + 2 * ThreatInputs::count) * width +
                                    4 * (2 * width + 1));
  for (std::int16_t& number : numbers) number = static_cast<std::int16_t>(rng.below(81) - 40);
  return {shape, numbers};
}

/// Only the positions for which `is_evaluated` says so are, as in a search.
template <class Choose>
void require_updates_equal_refreshes(const Network& network,
                                     const std::vector<chess::Position>& line,
                                     Choose is_evaluated) {
  AccumulatorStack stack(network, line.front(), static_cast<int>(line.size()));
  for (int ply = 1; ply < std::ssize(line); ++ply) {
    const chess::Position& position = line[static_cast<std::size_t>(ply)];
    stack.enter(position, ply);
    if (!is_evaluated()) continue;
    AccumulatorStack fresh(network, position, 0);
    REQUIRE(stack.evaluate(ply) == fresh.evaluate(0));
    for (const chess::Color side : chess::colors) {
      REQUIRE(std::ranges::equal(std::as_bytes(stack.hidden(ply, side)),
                                 std::as_bytes(fresh.hidden(0, side))));
    }
  }
}

TEST_CASE("The incremental evaluation equals a fresh one") {
  test::Rng rng(51);
  const Network bucketed = random_network(rng, 96, 3);
  for (int round = 0; round < 60; ++round) {
    std::vector<chess::Position> line = {round % 2 == 0 ? chess::Position::initial()
                                                        : test::random_chess960_start(rng)};
    while (line.size() < 250 && !line.back().legal_moves().empty()) {
      const chess::Position& last = line.back();
      line.push_back(!last.in_check() && rng.one_in(20) ? last.after_null_move()
                                                        : last.after(test::random_move(rng, last)));
    }
    require_updates_equal_refreshes(round % 3 == 0 ? bucketed : *Network::built_in(), line,
                                    [&] { return rng.one_in(2); });
  }
}

TEST_CASE("Castling that swaps king and rook or leaves one standing is followed") {
  const std::string fen = GENERATE("4k3/8/8/8/8/8/8/5KR1 w G", "4k3/8/8/8/8/8/8/6KR w H",
                                   "4k3/8/8/8/8/8/8/4KR2 w F", "4k3/8/8/8/8/8/8/4K1R1 w G");
  require_updates_equal_refreshes(*Network::built_in(), test::game_of("O-O", fen).positions(),
                                  [] { return true; });
}

TEST_CASE("The kernel gives the exact sum at the greatest width") {
  constexpr std::size_t vectors = NetworkShape::greatest_width / kernels::lanes;
  test::Rng rng(52);
  for (int round = 0; round < 100; ++round) {
    std::vector<kernels::Vector> hidden(vectors);
    std::vector<kernels::Vector> weights(vectors);
    std::int64_t exact = 0;
    for (std::size_t i = 0; i < NetworkShape::greatest_width; ++i) {
      const int sum = round == 0 ? 30'000 : static_cast<int>(rng.below(900)) - 300;
      const int weight = round == 0 ? 127 : static_cast<int>(rng.below(255)) - 127;
      hidden[i / kernels::lanes][i % kernels::lanes] = static_cast<std::int16_t>(sum);
      weights[i / kernels::lanes][i % kernels::lanes] = static_cast<std::int16_t>(weight);
      const std::int64_t value = std::clamp(sum, 0, 255);
      exact += value * value * weight;
    }
    REQUIRE(kernels::screlu_dot(hidden.data(), weights.data(), vectors, 255) == exact);
  }
}

TEST_CASE("The kernel that adds threat inputs gives the exact sum at any width") {
  using kernels::lanes;
  const std::size_t width = GENERATE(32U, 96U, 256U, 416U, 1024U);
  const std::size_t vectors = width / lanes;
  const std::vector<std::uint16_t> active = {2, 0, 2};
  test::Rng rng(53);
  const auto draw = [&](int least, int most) {
    return least + static_cast<int>(rng.below(static_cast<std::size_t>(most - least) + 1));
  };
  std::vector<kernels::Vector> accumulators(2 * vectors);
  std::vector<kernels::Vector> weights(2 * vectors);
  std::vector<kernels::Bytes> rows(6 * vectors);
  std::int64_t exact = 0;
  for (std::size_t i = 0; i < 2 * width; ++i) {
    const std::array extra = {draw(-127, 127), draw(-127, 127), draw(-127, 127)};
    const int sum = draw(-300, 600);
    const int weight = draw(-127, 127);
    for (std::size_t row = 0; row < extra.size(); ++row)
      rows[2 * vectors * row + i / lanes][i % lanes] = static_cast<std::int8_t>(extra[row]);
    accumulators[i / lanes][i % lanes] = static_cast<std::int16_t>(sum);
    weights[i / lanes][i % lanes] = static_cast<std::int16_t>(weight);
    const std::int64_t value = std::clamp(sum + extra[0] + 2 * extra[2], 0, 255);
    exact += value * value * weight;
  }
  CHECK(kernels::output_sum({accumulators.data(), &accumulators[vectors]}, rows.data(), active,
                            weights.data(), vectors, 255) == exact);
}

TEST_CASE("A network of version 3 is read as its format says") {
  constexpr std::size_t outputs = std::size_t{2} * 769 * 32;
  constexpr std::size_t threats = outputs + std::size_t{2} * 4 * 65;
  std::string numbers(threats + std::size_t{2} * 1720 * 2 * 32, '\0');
  // Input 136 is the opponent's loose knight, attacked by a rook. It sets the opponent's first
  // neuron to 0.4, and that has the weight 1. The output is then 0.16 of 220 centipawns.
  constexpr std::size_t weight = threats + std::size_t{2} * (2 * 136 + 1) * 32;
  numbers[weight] = 102;
  numbers[outputs + std::size_t{2} * 32] = 64;
  const auto file = [&] { return NetworkFormat{"network", "32", 0, 3}.wrap(numbers); };
  REQUIRE(file().starts_with("ajeeb network 3 32\n"));
  const auto network = Network::parse(file());
  CHECK(evaluate_fresh(*network, chess::parse_fen("7k/8/8/3n4/8/8/8/K2R4 w")) == 35);
  CHECK(evaluate_fresh(*network, chess::parse_fen("7k/8/8/3n4/8/8/8/K2R4 b")) == 0);
  CHECK((network->to_bytes() == file()));
  numbers[weight] = '\x80';
  CHECK_THROWS_WITH(Network::parse(file()), has("out of range"));
}

TEST_CASE("A network with king buckets is read as its format says") {
  // The king's bucket is 1 on the second rank, and there the first neuron is 255 for a pawn on e4.
  std::string numbers(32 + std::size_t{2} * ((2 * 768 + 1) * 32 + 4 * 65), '\0');
  numbers.replace(4, 4, 4, 1);
  numbers[32 + std::size_t{2} * 32 * (768 + 28)] = '\xFF';
  numbers[32 + std::size_t{2} * 32 * (2 * 768 + 1)] = 64;
  const auto file = [&](const std::string& shape) {
    return NetworkFormat{"network", shape}.wrap(numbers);
  };
  const auto network = Network::parse(file("32 2"));
  CHECK(evaluate_fresh(*network, chess::parse_fen("4k3/8/8/8/4P3/8/6K1/8 w")) == 220);
  CHECK(evaluate_fresh(*network, chess::parse_fen("4k3/8/8/8/4P3/8/8/6K1 w")) == 0);
  CHECK(evaluate_fresh(*network, chess::parse_fen("8/1k6/8/3p4/8/8/8/4K3 b")) == 220);
  CHECK(network->to_bytes() == file("32 2"));

  for (const char* const shape : {"0", "48", "1056", "-32", "wide"})
    CHECK_THROWS_WITH(Network::parse(file(shape)), has("multiple of 32, up to 1024"));
  CHECK_THROWS_WITH(Network::parse(file("32 33")), has("1 to 32 king buckets"));
  numbers[0] = 2;
  CHECK_THROWS_WITH(Network::parse(file("32 2")), has("map of king buckets"));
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
    return evaluate_fresh(*network, chess::parse_fen(fen));
  };
  CHECK(output("4k3/8/8/8/8/8/4P3/4K3 w") == 220);
  CHECK(output("4k3/8/8/8/8/8/4P3/4K3 b") == 0);
  CHECK(output("1k6/3p4/8/8/8/8/8/4K3 b") == 220);
  CHECK(network->to_bytes().substr(header, bytes.size() - header) == bytes.substr(header));

  CHECK_THROWS_WITH(Network::parse("ajeeb network 4 128\n"), has("version 1, 2 or 3"));
  CHECK_THROWS_WITH(Network::parse(bytes.substr(0, 1000)), has("cut short"));
  CHECK_THROWS_WITH(Network::parse(bytes + 'x'), has("more after"));
  bytes[header + 1] = 100;
  CHECK_THROWS_WITH(Network::parse(bytes), has("out of range"));
}

TEST_CASE("A network of version 2 or 3 ends with the CRC-32C of its numbers") {
  CHECK(NetworkFormat{"network", "128", 9}.wrap("123456789") ==
        "ajeeb network 2 128\n123456789\x83\x92\x06\xE3");
  std::string bytes = Network::built_in()->to_bytes();
  CHECK((Network::parse(bytes)->to_bytes() == bytes));
  bytes[5000] ^= 1;
  CHECK_THROWS_WITH(Network::parse(bytes), has("checksum"));
}

TEST_CASE("A network of any version whose tail is zeros is refused") {
  const std::string second = NetworkFormat{"network", "128"}.wrap(
      std::string(std::size_t{2} * (769 * 128 + 4 * 257), '\0').replace(198'900, 1, 1, 1));
  const std::string first = second.substr(0, second.size() - 4).replace(0, 15, "ajeeb network 1");
  CHECK((Network::parse(first)->to_bytes() == second));
  for (std::string bytes : {first, second, Network::built_in()->to_bytes()}) {
    for (const std::size_t zeros : {64U, 4096U, 150'000U}) {
      bytes.replace(bytes.size() - zeros, zeros, zeros, '\0');
      CHECK_THROWS_WITH(Network::parse(bytes), has("ends in zeros"));
    }
  }
}

}  // namespace
}  // namespace ajeeb::eval
