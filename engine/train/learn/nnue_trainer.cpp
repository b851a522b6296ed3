#include "engine/train/learn/nnue_trainer.hpp"

#include <algorithm>
#include <functional>
#include <numeric>

#include "engine/system/parallel_for.hpp"
#include "engine/text/errors.hpp"
#include "engine/train/learn/factorised_rows.hpp"

namespace ajeeb::train {
namespace {

using eval::Network;
using eval::NetworkShape;
using eval::ThreatInputs;

constexpr float rate_from_scratch = 0.004F;
/// A higher rate would undo much of what the parent has learnt.
constexpr float rate_from_parent = 0.001F;
constexpr Regularisation of_squares{.rate = 0.5F, .decay = 0.1F};
/// Many combinations of facts are rare, and would otherwise learn single games by heart.
constexpr Regularisation of_threats{.rate = 0.25F, .decay = 2};
constexpr float greatest_weight =
    static_cast<float>(Network::greatest_weight) / Network::hidden_unit;
constexpr float greatest_threat_weight =
    static_cast<float>(Network::greatest_threat_weight) / Network::hidden_unit;
constexpr float greatest_output_weight =
    static_cast<float>(Network::greatest_output_weight) / Network::output_unit;

constexpr std::size_t output_rows = 2 * NetworkShape::output_buckets;

}  // namespace

/// A sample as the network sees it.
struct NnueTrainer::Example {
  std::array<std::array<std::uint16_t, 32>, 2> inputs;  ///< The mover's, and the opponent's.
  std::size_t men;
  /// The mover's row for each threat input. The opponent's is the next.
  std::array<std::uint16_t, ThreatInputs::most_active> threat_rows;
  std::size_t threats;
  float target;  ///< For the mover.
  float slope;   ///< Of the loss, by the output.

  [[nodiscard]] std::size_t bucket() const {
    return NetworkShape::output_bucket_for(static_cast<int>(men));
  }
};

class NnueTrainer::Tile {
 public:
  Tile(std::size_t inputs, float output_spread, chess::Rng& rng)
      : squares_(Factorisation::of_squares(inputs), greatest_weight),
        threats_(Factorisation::of_threats(), greatest_threat_weight),
        biases_(tile_width),
        outputs_(output_rows * tile_width) {
    threats_.own.first_version = threats_.shared.first_version = 2;
    const auto small = [&] { return static_cast<float>(rng.below(2001)) / 20'000 - 0.05F; };
    std::ranges::generate(squares_.shared.values, small);
    std::fill(biases_.values.begin(), biases_.values.end(), 0.2F);
    for (std::size_t i = 0; i < tile_width; ++i) {
      const float weight = output_spread * small();
      for (std::size_t row = 0; row < output_rows; ++row)
        outputs_.values[row * tile_width + i] = row % 2 == 0 ? weight : -weight;
    }
  }

  /// Computes this tile's share of each example's output.
  void forward(std::span<const Example> examples) {
    squares_.add_up();
    threats_.add_up();
    const TileRow biases = TileRow::at(biases_.values, 0);
    const auto weights = output_weights();
    shares_.clear();
    for (const Example& example : examples) {
      const std::array<TileRow, 2> hidden = hidden_layer(example, biases);
      Floats sums{};
      for (std::size_t side = 0; side < 2; ++side) {
        for (std::size_t i = 0; i < vectors_in_a_row; ++i) {
          const Floats value = hidden[side].vectors[i];
          sums += value * value * weights[2 * example.bucket() + side].vectors[i];
        }
      }
      float share = 0;
      for (std::size_t lane = 0; lane < sizeof sums / sizeof share; ++lane) share += sums[lane];
      shares_.push_back(share);
    }
  }
  [[nodiscard]] float share(std::size_t example) const { return shares_[example]; }

  /// Follows `forward`. Computing the hidden layer again is quicker than storing it.
  void backward(std::span<const Example> examples) {
    const TileRow biases = TileRow::at(biases_.values, 0);
    const auto weights = output_weights();
    std::array<TileRow, output_rows> output_gradients{};
    TileRow bias_gradient{};
    for (const Example& example : examples) {
      const std::array<TileRow, 2> hidden = hidden_layer(example, biases);
      std::array<TileRow, 2> gradients{};
      for (std::size_t side = 0; side < 2; ++side) {
        const std::size_t row = 2 * example.bucket() + side;
        for (std::size_t i = 0; i < vectors_in_a_row; ++i) {
          const Floats value = hidden[side].vectors[i];
          const Floats sloped = value * example.slope;
          output_gradients[row].vectors[i] += sloped * value;
          gradients[side].vectors[i] = value < 1 ? 2 * sloped * weights[row].vectors[i] : Floats{};
        }
        bias_gradient += gradients[side];
      }
      TileRow* sums = squares_.gradients.data();
      for (const std::size_t row : std::span(example.inputs[0]).first(example.men))
        sums[row] += gradients[0];
      for (const std::size_t row : std::span(example.inputs[1]).first(example.men))
        sums[row] += gradients[1];
      sums = threats_.gradients.data();
      for (const std::size_t row : std::span(example.threat_rows).first(example.threats)) {
        sums[row] += gradients[0];
        sums[row + 1] += gradients[1];
      }
    }
    bias_gradient.add_to(biases_.gradient, 0);
    for (std::size_t row = 0; row < output_rows; ++row)
      output_gradients[row].add_to(outputs_.gradient, row);
  }

  void step(float rate) {
    squares_.step(rate, of_squares);
    threats_.step(rate, of_threats);
    biases_.step(rate);
    outputs_.step(rate);
    biases_.keep_within(greatest_weight);
    outputs_.keep_within(greatest_output_weight);
  }

  /// Takes its weights from the neurons of `parent` that begin at `first`.
  void assign(const Network& parent, std::size_t first) {
    const auto part = [&](const auto* row, int unit) {
      TileRow::Numbers numbers{};
      for (std::size_t i = first; i < first + tile_width; ++i) {
        const auto& lanes = row[i / eval::kernels::lanes];
        numbers[i - first] = lanes[i % eval::kernels::lanes];
      }
      return std::bit_cast<TileRow>(numbers).times(1.F / static_cast<float>(unit));
    };
    for (Parameters* const each : parameters()) std::ranges::fill(each->values, 0.F);
    squares_.assign(
        [&](std::size_t input) { return part(parent.weights(input), Network::hidden_unit); });
    if (parent.shape().has_threat_inputs) {
      threats_.assign([&](std::size_t row) {
        return part(&parent.threat_weights()[row * parent.row_vectors()], Network::hidden_unit);
      });
    }
    part(parent.biases(), Network::hidden_unit).add_to(biases_.values, 0);
    for (std::size_t row = 0; row < output_rows; ++row)
      part(parent.output_weights(0) + row * parent.row_vectors(), Network::output_unit)
          .add_to(outputs_.values, row);
  }
  void silence() { std::ranges::fill(outputs_.values, 0.F); }

  [[nodiscard]] std::array<Parameters*, 6> parameters() {
    return {&squares_.own, &squares_.shared, &biases_, &outputs_, &threats_.own, &threats_.shared};
  }

  [[nodiscard]] const FactorisedRows& squares() const { return squares_; }
  [[nodiscard]] const FactorisedRows& threats() const { return threats_; }
  [[nodiscard]] TileRow biases() const { return TileRow::at(biases_.values, 0); }
  /// For each bucket: the mover's row, and the opponent's.
  [[nodiscard]] std::array<TileRow, output_rows> output_weights() const {
    std::array<TileRow, output_rows> weights{};
    for (std::size_t row = 0; row < output_rows; ++row)
      weights[row] = TileRow::at(outputs_.values, row);
    return weights;
  }

 private:
  /// Clamped, and not yet squared.
  [[nodiscard]] std::array<TileRow, 2> hidden_layer(const Example& example,
                                                    const TileRow& biases) const {
    TileRow mover = biases;
    TileRow opponent = biases;
    for (std::size_t man = 0; man < example.men; ++man) {
      mover += squares_.rows[example.inputs[0][man]];
      opponent += squares_.rows[example.inputs[1][man]];
    }
    for (const std::size_t row : std::span(example.threat_rows).first(example.threats)) {
      mover += threats_.rows[row];
      opponent += threats_.rows[row + 1];
    }
    return {mover.clamped(0, 1), opponent.clamped(0, 1)};
  }

  FactorisedRows squares_;
  FactorisedRows threats_;
  Parameters biases_;
  Parameters outputs_;
  std::vector<float> shares_;
};

NnueTrainer::NnueTrainer(const NetworkShape& shape, std::uint64_t seed, int threads)
    : shape_(shape),
      threads_(threads),
      learning_rate_(rate_from_scratch),
      output_biases_(NetworkShape::output_buckets) {
  shape_.has_threat_inputs = true;
  chess::Rng rng(seed);
  // The first outputs are then as large at every width.
  const float output_spread = std::sqrt(512.0F / static_cast<float>(shape.width));
  while (tiles_.size() < shape.width / tile_width)
    tiles_.emplace_back(shape.inputs(), output_spread, rng);
}

NnueTrainer::~NnueTrainer() = default;

bool NnueTrainer::can_start_from(const Network& parent) const {
  return parent.shape().width <= shape_.width &&
         parent.shape().king_bucket_of == shape_.king_bucket_of;
}

void NnueTrainer::start_from(const Network& parent) {
  if (!can_start_from(parent))
    throw InputError("the network to start from is wider, or has other king buckets");
  learning_rate_ = rate_from_parent;
  const std::size_t inherited = parent.shape().width / tile_width;
  for (std::size_t tile = 0; tile < inherited; ++tile)
    tiles_[tile].assign(parent, tile * tile_width);
  for (Tile& tile : std::span(tiles_).subspan(inherited)) tile.silence();
  for (std::size_t bucket = 0; bucket < NetworkShape::output_buckets; ++bucket)
    output_biases_.values[bucket] = static_cast<float>(parent.output_bias(bucket)) /
                                    (Network::hidden_unit * Network::output_unit);
}

NnueTrainer::Example NnueTrainer::example_of(const Sample& sample, float result_share) const {
  Example example{};
  const chess::Color us = sample.side_to_move;
  const std::array views = {shape_.perspective(us, sample.king[us]),
                            shape_.perspective(~us, sample.king[~us])};
  sample.for_each_man([&](chess::Piece piece, chess::Square square) {
    for (std::size_t side = 0; side < 2; ++side)
      example.inputs[side][example.men] =
          static_cast<std::uint16_t>(views[side].input_for(piece, square));
    ++example.men;
  });
  const ThreatInputs threats(sample.board(), us);
  for (const std::uint16_t input : threats.active())
    example.threat_rows[example.threats++] = static_cast<std::uint16_t>(2 * input);
  const float for_white = sample.target(result_share);
  example.target = us == chess::Color::white ? for_white : 1 - for_white;
  return example;
}

void NnueTrainer::prepare(std::span<const Sample> batch, float result_share) {
  constexpr std::size_t in_a_job = 512;
  unsorted_.resize(batch.size());
  system::parallel_for((batch.size() + in_a_job - 1) / in_a_job, threads_, [&](std::size_t job) {
    for (std::size_t i = job * in_a_job; i < std::min((job + 1) * in_a_job, batch.size()); ++i)
      unsorted_[i] = example_of(batch[i], result_share);
  });

  // In order of their counts of inputs, so that the processor can predict where each loop ends.
  constexpr std::size_t threat_counts = ThreatInputs::most_active + 1;
  const auto kind = [](const Example& each) { return each.men * threat_counts + each.threats; };
  std::vector<std::size_t> starts(33 * threat_counts + 1);
  for (const Example& example : unsorted_) ++starts[kind(example) + 1];
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  examples_.resize(batch.size());
  for (const Example& example : unsorted_) examples_[starts[kind(example)]++] = example;
}

double NnueTrainer::forward(std::span<const Sample> batch, float result_share) {
  prepare(batch, result_share);
  system::parallel_for(tiles_.size(), threads_,
                       [&](std::size_t tile) { tiles_[tile].forward(examples_); });

  double loss = 0;
  for (std::size_t index = 0; index < examples_.size(); ++index) {
    Example& example = examples_[index];
    float output = output_biases_.values[example.bucket()];
    for (const Tile& tile : tiles_) output += tile.share(index);
    const float expected = logistic(output * (Network::scale / chess_odds_scale));
    const float error = expected - example.target;
    example.slope = error * expected * (1 - expected);
    loss += error * error;
  }
  return loss;
}

double NnueTrainer::loss(std::span<const Sample> samples, float result_share) {
  constexpr std::size_t at_once = 4096;
  double sum = 0;
  for (std::size_t done = 0; done < samples.size(); done += at_once)
    sum += forward(samples.subspan(done, std::min(at_once, samples.size() - done)), result_share);
  return sum;
}

double NnueTrainer::learn(std::span<const Sample> batch, float result_share, float rate_scale) {
  const double loss = forward(batch, result_share);
  system::parallel_for(tiles_.size(), threads_, [&](std::size_t tile) {
    tiles_[tile].backward(examples_);
    tiles_[tile].step(learning_rate_ * rate_scale);
  });
  for (const Example& example : examples_)
    output_biases_.gradient[example.bucket()] += example.slope;
  output_biases_.step(learning_rate_ * rate_scale);
  output_biases_.keep_within(greatest_output_weight);
  return loss;
}

std::vector<Parameters*> NnueTrainer::parameters() {
  std::vector<Parameters*> all = {&output_biases_};
  for (Tile& tile : tiles_) {
    for (Parameters* const parameters : tile.parameters()) all.push_back(parameters);
  }
  return all;
}

std::string NnueTrainer::to_file() const {
  std::vector<std::int16_t> numbers;
  const auto add = [&](std::span<const float> values, int unit) {
    numbers.resize(numbers.size() + values.size());
    quantise(values.data(), unit, std::span(numbers).last(values.size()));
  };
  const auto add_rows = [&](int unit, const auto& row_of) {
    for (const Tile& tile : tiles_) add(std::bit_cast<TileRow::Numbers>(row_of(tile)), unit);
  };
  for (std::size_t input = 0; input < shape_.inputs(); ++input)
    add_rows(Network::hidden_unit, [&](const Tile& tile) { return tile.squares().row(input); });
  add_rows(Network::hidden_unit, [](const Tile& tile) { return tile.biases(); });
  for (std::size_t bucket = 0; bucket < NetworkShape::output_buckets; ++bucket) {
    for (const std::size_t row : {2 * bucket, 2 * bucket + 1})
      add_rows(Network::output_unit, [&](const Tile& tile) { return tile.output_weights()[row]; });
    add({&output_biases_.values[bucket], 1}, Network::hidden_unit * Network::output_unit);
  }
  for (std::size_t row = 0; row < 2 * ThreatInputs::count; ++row)
    add_rows(Network::hidden_unit, [&](const Tile& tile) { return tile.threats().row(row); });
  return Network(shape_, numbers).to_bytes();
}

}  // namespace ajeeb::train
