#include "engine/eval/nnue/network.hpp"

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

/// The first version that has threat inputs.
constexpr int threats_version = 3;

std::size_t threat_rows(const NetworkShape& shape) {
  return shape.has_threat_inputs ? 2 * ThreatInputs::count : 0;
}

/// With one king bucket, the file has neither their count nor their map.
NetworkFormat chess_format(const NetworkShape& shape, std::size_t king_buckets) {
  const std::size_t rows = NetworkShape::inputs_in_a_bucket * king_buckets + 1 + threat_rows(shape);
  const std::size_t numbers =
      rows * shape.width + NetworkShape::output_buckets * (2 * shape.width + 1);
  NetworkFormat format{"network", std::to_string(shape.width), 2 * numbers};
  if (shape.has_threat_inputs) format.version = threats_version;
  if (king_buckets > 1) {
    format.shape += ' ' + std::to_string(king_buckets);
    format.number_bytes += NetworkShape::most_king_buckets;
  }
  return format;
}

/// The shape and the number of king buckets, from "ajeeb network VERSION WIDTH [BUCKETS]".
std::pair<NetworkShape, std::size_t> read_first_line(std::string_view file) {
  constexpr std::size_t longest_line = 40;
  text::Words words(file.substr(0, std::min(file.find('\n'), longest_line)));
  const bool is_network = words.next() == "ajeeb" && words.next() == "network";
  const auto version = text::to_integer(words.next()).value_or(0);
  if (!is_network || version < 1 || version > threats_version)
    throw InputError("it is not a network of version 1, 2 or 3");
  const auto width = static_cast<std::size_t>(text::to_integer(words.next()).value_or(0));
  const auto buckets = static_cast<std::size_t>(text::to_integer(words.next()).value_or(1));
  if (width == 0 || width % NetworkShape::width_step != 0 || width > NetworkShape::greatest_width)
    throw InputError("the network's width must be a multiple of 32, up to 1024");
  if (buckets == 0 || buckets > NetworkShape::most_king_buckets)
    throw InputError("the network must have from 1 to 32 king buckets");
  return {{.width = width, .has_threat_inputs = version == threats_version}, buckets};
}

}  // namespace

Network::Network(const NetworkShape& shape, std::span<const std::int16_t> numbers)
    : shape_(shape), bias_row_(shape.inputs()) {
  const auto take_rows = [&]<class Lanes>(std::size_t count, int greatest,
                                          std::vector<Lanes>& rows) {
    for (std::size_t left = count * row_vectors(); left > 0; --left) {
      Vector weights;
      std::memcpy(&weights, numbers.data(), sizeof weights);
      numbers = numbers.subspan(kernels::lanes);
      if (!kernels::is_within(weights, static_cast<std::int16_t>(greatest)))
        throw InputError("the network has a weight out of range");
      rows.push_back(__builtin_convertvector(weights, Lanes));
    }
  };
  take_rows(shape.inputs() + 1, greatest_weight, rows_);
  for (std::int16_t& bias : output_biases_) {
    take_rows(2, greatest_output_weight, rows_);
    bias = numbers.front();
    numbers = numbers.subspan(1);
  }
  take_rows(threat_rows(shape), greatest_threat_weight, threat_rows_);
}

Score Network::output(const chess::Position& position, const Vector* mover,
                      const Vector* opponent) const {
  constexpr std::int64_t unit = hidden_unit;
  constexpr std::int64_t largest = 10'000;
  const std::size_t bucket = NetworkShape::output_bucket_for(position.board().occupied().count());
  const auto with = [&](std::span<const std::uint16_t> threats) {
    return kernels::output_sum({mover, opponent}, threat_rows_.data(), threats,
                               output_weights(bucket), row_vectors(), hidden_unit);
  };
  const std::int64_t sum =
      output_biases_[bucket] * unit +
      (shape_.has_threat_inputs
           ? with(ThreatInputs(position.board(), position.side_to_move()).active())
           : with({}));
  return static_cast<Score>(
      std::clamp(sum * scale / (unit * unit * output_unit), -largest, largest));
}

std::shared_ptr<const Network> Network::parse(std::string_view bytes) {
  auto [shape, king_buckets] = read_first_line(bytes);
  bytes = chess_format(shape, king_buckets).unwrap(bytes);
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
  const auto append = [&](const Vector* first, std::size_t rows) {
    all.resize(all.size() + rows * shape_.width);
    std::memcpy(all.data() + all.size() - rows * shape_.width, first,
                rows * row_vectors() * sizeof(Vector));
  };
  append(weights(0), shape_.inputs() + 1);
  for (std::size_t bucket = 0; bucket < NetworkShape::output_buckets; ++bucket) {
    append(output_weights(bucket), 2);
    all.push_back(output_biases_[bucket]);
  }
  for (const kernels::Bytes& weights : threat_rows_) {
    for (std::size_t lane = 0; lane < kernels::lanes; ++lane) all.push_back(weights[lane]);
  }
  return all;
}

std::string Network::to_bytes() const {
  std::string bytes;
  if (shape_.king_buckets() > 1)
    bytes.assign(shape_.king_bucket_of.begin(), shape_.king_bucket_of.end());
  const std::vector<std::int16_t> all = numbers();
  bytes.append(reinterpret_cast<const char*>(all.data()), all.size() * sizeof(std::int16_t));
  return chess_format(shape_, shape_.king_buckets()).wrap(bytes);
}

}  // namespace ajeeb::eval
