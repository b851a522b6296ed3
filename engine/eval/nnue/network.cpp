#include "engine/eval/nnue/network.hpp"

#include <cstdlib>
#include <limits>
#include <span>

#include "engine/eval/nnue/embed.hpp"
#include "engine/eval/nnue/network_file.hpp"
#include "engine/text/errors.hpp"
#include "engine/text/text_file.hpp"

AJEEB_EMBED(network, AJEEB_NETWORK_FILE)

namespace ajeeb::eval {
namespace {

NetworkFormat chess_format() {
  constexpr std::size_t numbers =
      (Network::inputs + 1) * Network::width + Network::output_buckets * (2 * Network::width + 1);
  return {"network", std::to_string(Network::width), 2 * numbers};
}

/// Calls `visit(number, greatest)` in the order of the file.
template <class AnyNetwork, class Visit>
void for_each_number(AnyNetwork& network, Visit visit) {
  const auto visit_row = [&](auto& row, int greatest) {
    for (auto& number : row) visit(number, greatest);
  };
  for (auto& row : network.weights) visit_row(row, Network::greatest_weight);
  visit_row(network.biases, Network::greatest_weight);
  for (auto& bucket : network.outputs) {
    visit_row(bucket.mover, Network::greatest_output_weight);
    visit_row(bucket.opponent, Network::greatest_output_weight);
    visit(bucket.bias, std::numeric_limits<std::int16_t>::max());
  }
}

}  // namespace

std::shared_ptr<const Network> Network::parse(std::string_view bytes) {
  bytes = chess_format().unwrap(bytes);
  auto network = std::make_shared<Network>();
  for_each_number(*network, [&](std::int16_t& number, int greatest) {
    number = static_cast<std::int16_t>(static_cast<std::uint8_t>(bytes[0]) |
                                       static_cast<std::uint8_t>(bytes[1]) << 8);
    if (std::abs(number) > greatest) throw InputError("the network has a weight out of range");
    bytes.remove_prefix(2);
  });
  return network;
}

std::shared_ptr<const Network> Network::load(const std::string& file) {
  constexpr std::size_t largest_megabytes = 16;
  const std::string bytes = text::read_bytes(file, largest_megabytes);
  try {
    return parse(bytes);
  } catch (const InputError& error) {
    throw InputError(file + ": " + error.what());
  }
}

const std::shared_ptr<const Network>& Network::built_in() {
  static const std::shared_ptr<const Network> network = parse(embedded_network());
  return network;
}

std::string Network::to_bytes() const {
  std::string bytes;
  for_each_number(*this, [&](std::int16_t number, int /*greatest*/) {
    bytes += {static_cast<char>(number & 0xFF), static_cast<char>(number >> 8)};
  });
  return chess_format().wrap(bytes);
}

}  // namespace ajeeb::eval
