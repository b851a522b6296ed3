#include "engine/eval/nnue/network.hpp"

#include <cstdlib>
#include <cstring>

#include "engine/eval/nnue/embed.hpp"
#include "engine/eval/nnue/network_file.hpp"
#include "engine/text/errors.hpp"
#include "engine/text/text_file.hpp"
#include "engine/text/words.hpp"

AJEEB_EMBED(network, AJEEB_NETWORK_FILE)

namespace ajeeb::eval {
namespace {

static_assert(std::endian::native == std::endian::little,
              "Numbers are stored as they lie in memory.");

/// With one king bucket, the file has neither their count nor their map.
NetworkFormat chess_format(std::size_t width, std::size_t king_buckets) {
  const std::size_t numbers = (NetworkShape::inputs_in_a_bucket * king_buckets + 1) * width +
                              NetworkShape::output_buckets * (2 * width + 1);
  if (king_buckets == 1) return {"network", std::to_string(width), 2 * numbers};
  return {"network", std::to_string(width) + ' ' + std::to_string(king_buckets),
          NetworkShape::most_king_buckets + 2 * numbers};
}

/// The width and the number of king buckets, from "ajeeb network VERSION WIDTH [BUCKETS]".
std::pair<std::size_t, std::size_t> read_sizes(std::string_view file) {
  constexpr std::size_t longest_line = 40;
  text::Words words(file.substr(0, std::min(file.find('\n'), longest_line)));
  if (words.next() != "ajeeb" || words.next() != "network")
    throw InputError("it is not a network of version 1 or 2");
  words.next();
  const auto width = static_cast<std::size_t>(text::to_integer(words.next()).value_or(0));
  const auto buckets = static_cast<std::size_t>(text::to_integer(words.next()).value_or(1));
  if (width == 0 || width % NetworkShape::width_step != 0 || width > NetworkShape::greatest_width)
    throw InputError("the network's width must be a multiple of 32, up to 1024");
  if (buckets == 0 || buckets > NetworkShape::most_king_buckets)
    throw InputError("the network must have from 1 to 32 king buckets");
  return {width, buckets};
}

/// Takes `count` numbers off the front of `numbers`, and adds them to `rows`.
void take_rows(std::span<const std::int16_t>& numbers, std::size_t count, int greatest,
               std::vector<kernels::Vector>& rows) {
  for (const std::int16_t number : numbers.first(count)) {
    if (std::abs(number) > greatest) throw InputError("the network has a weight out of range");
  }
  const std::size_t first = rows.size();
  rows.resize(first + count / kernels::lanes);
  std::memcpy(&rows[first], numbers.data(), count * sizeof(std::int16_t));
  numbers = numbers.subspan(count);
}

}  // namespace

Network::Network(const NetworkShape& shape, std::span<const std::int16_t> numbers) : shape_(shape) {
  take_rows(numbers, (shape.inputs() + 1) * shape.width, greatest_weight, hidden_rows_);
  for (std::int16_t& bias : output_biases_) {
    take_rows(numbers, 2 * shape.width, greatest_output_weight, output_rows_);
    bias = numbers.front();
    numbers = numbers.subspan(1);
  }
}

std::shared_ptr<const Network> Network::parse(std::string_view bytes) {
  const auto [width, king_buckets] = read_sizes(bytes);
  bytes = chess_format(width, king_buckets).unwrap(bytes);
  NetworkShape shape{width};
  if (king_buckets > 1) {
    std::memcpy(shape.king_bucket_of.data(), bytes.data(), shape.king_bucket_of.size());
    bytes.remove_prefix(shape.king_bucket_of.size());
    if (shape.king_buckets() != king_buckets)
      throw InputError("the network's map of king buckets does not match their number");
  }
  std::vector<std::int16_t> numbers(bytes.size() / sizeof(std::int16_t));
  std::memcpy(numbers.data(), bytes.data(), bytes.size());
  return std::make_shared<Network>(shape, numbers);
}

std::shared_ptr<const Network> Network::load(const std::string& file) {
  constexpr std::size_t largest_megabytes = 64;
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

std::vector<std::int16_t> Network::numbers() const {
  std::vector<std::int16_t> all;
  const auto append = [&](const Vector* first, std::size_t count) {
    all.resize(all.size() + count * kernels::lanes);
    std::memcpy(&all[all.size() - count * kernels::lanes], first, count * sizeof(Vector));
  };
  append(hidden_rows_.data(), hidden_rows_.size());
  for (std::size_t bucket = 0; bucket < NetworkShape::output_buckets; ++bucket) {
    append(&output_rows_[2 * bucket * row_vectors()], 2 * row_vectors());
    all.push_back(output_biases_[bucket]);
  }
  return all;
}

std::string Network::to_bytes() const {
  std::string bytes;
  if (shape_.king_buckets() > 1)
    bytes.assign(shape_.king_bucket_of.begin(), shape_.king_bucket_of.end());
  const std::vector<std::int16_t> all = numbers();
  bytes.append(reinterpret_cast<const char*>(all.data()), all.size() * sizeof(std::int16_t));
  return chess_format(shape_.width, shape_.king_buckets()).wrap(bytes);
}

}  // namespace ajeeb::eval
