#include "engine/eval/nnue/checkers_network.hpp"

#include <cstring>

#include "engine/eval/nnue/embed.hpp"
#include "engine/eval/nnue/network_file.hpp"
#include "engine/text/errors.hpp"

AJEEB_EMBED(checkers_network, AJEEB_CHECKERS_NETWORK_FILE)

namespace ajeeb::eval {
namespace {

NetworkFormat checkers_format() { return {"checkers network", "", sizeof(CheckersNetwork)}; }

static_assert(std::has_unique_object_representations_v<CheckersNetwork> &&
                  std::endian::native == std::endian::little,
              "The network is stored as it lies in memory.");

bool is_within(const CheckersNetwork::Row& row, int greatest) {
  return std::all_of(row.begin(), row.end(),
                     [&](int weight) { return std::abs(weight) <= greatest; });
}

}  // namespace

Score CheckersNetwork::material(const checkers::Position& position) {
  const auto worth = [&](chess::Bitboard pieces) {
    return 70 * pieces.count() + 25 * (pieces & position.kings).count();
  };
  const Score own = worth(position.own());
  const Score enemy = worth(position.enemy());
  return own - enemy + 300 * (own - enemy) / (own + enemy);
}

const CheckersNetwork& CheckersNetwork::built_in() {
  static const auto network = from_bytes(embedded_checkers_network());
  return *network;
}

std::shared_ptr<const CheckersNetwork> CheckersNetwork::from_bytes(std::string_view bytes) {
  const auto network = std::make_shared<CheckersNetwork>();
  std::memcpy(network.get(), checkers_format().unwrap(bytes).data(), sizeof(CheckersNetwork));
  bool sound = is_within(network->biases, greatest_weight);
  for (const Row& row : network->weights) sound = sound && is_within(row, greatest_weight);
  for (const Row& row : network->outputs) sound = sound && is_within(row, greatest_output_weight);
  if (!sound) throw InputError("it has a weight that is out of range");
  return network;
}

std::string CheckersNetwork::to_bytes() const {
  return checkers_format().wrap({reinterpret_cast<const char*>(this), sizeof(CheckersNetwork)});
}

Score CheckersNetwork::correction(const checkers::Position& position) const {
  Row sums = biases;
  for_each_input(position, [&](std::size_t input) {
    for (std::size_t i = 0; i < width; ++i)
      sums[i] = static_cast<std::int16_t>(sums[i] + weights[input][i]);
  });
  const Row& output = outputs[bucket_for(position)];
  std::int32_t total = 0;
  for (std::size_t i = 0; i < width; ++i) {
    const std::int16_t value =
        std::min<std::int16_t>(std::max<std::int16_t>(sums[i], 0), hidden_unit);
    total += static_cast<std::int16_t>(value * output[i]) * value;
  }
  return total / hidden_unit * scale / (hidden_unit * output_unit);
}

}  // namespace ajeeb::eval
