#include "engine/train/learn/nnue_trainer.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <functional>
#include <numeric>
#include <utility>

#include "engine/system/parallel_for.hpp"
#include "engine/text/errors.hpp"

namespace ajeeb::train {
namespace {

using eval::Network;
using eval::NetworkShape;

constexpr float rate_from_scratch = 0.004F;
/// A higher rate would undo much of what the parent has learnt.
constexpr float rate_from_parent = 0.001F;
constexpr float own_decay = 0.1F;
constexpr float greatest_weight =
    static_cast<float>(Network::greatest_weight) / Network::hidden_unit;
constexpr float greatest_output_weight =
    static_cast<float>(Network::greatest_output_weight) / Network::output_unit;

constexpr std::size_t tile_width = NetworkShape::width_step;
constexpr std::size_t output_rows = 2 * NetworkShape::output_buckets;

using Floats = float __attribute__((vector_size(eval::kernels::vector_bytes)));
constexpr std::size_t vectors_in_a_row = tile_width * sizeof(float) / sizeof(Floats);

/// The rows that `input` shares: with its piece on that rank, and on that file.
std::array<std::size_t, 2> shared_rows(std::size_t input) {
  const std::size_t first = input % NetworkShape::inputs_in_a_bucket / 64 * 16;
  return {first + input % 64 / 8, first + 8 + input % 8};
}

}  // namespace

/// A number for each neuron of a tile, held as SIMD vectors.
struct TileRow {
  std::array<Floats, vectors_in_a_row> vectors;

  using Numbers = std::array<float, tile_width>;
  static TileRow at(const std::vector<float>& numbers, std::size_t row) {
    TileRow loaded{};
    std::memcpy(&loaded, &numbers[row * tile_width], sizeof loaded);
    return loaded;
  }
  void add_to(std::vector<float>& numbers, std::size_t row) const {
    add_row<tile_width>(&numbers[row * tile_width], std::bit_cast<Numbers>(*this).data());
  }

  TileRow& operator+=(const TileRow& other) {
    for (std::size_t i = 0; i < vectors_in_a_row; ++i) vectors[i] += other.vectors[i];
    return *this;
  }

  [[nodiscard]] TileRow times(float factor) const {
    TileRow result = *this;
    for (Floats& part : result.vectors) part *= factor;
    return result;
  }
  [[nodiscard]] TileRow less(const TileRow& other) const { return other.times(-1) += *this; }

  [[nodiscard]] TileRow clamped(float least, float most) const {
    TileRow result = *this;
    for (Floats& part : result.vectors) {
      part = part > least ? part : Floats{} + least;
      part = part < most ? part : Floats{} + most;
    }
    return result;
  }
};

/// A sample as the network sees it.
struct NnueTrainer::Example {
  std::array<std::array<std::uint16_t, 32>, 2> inputs;  ///< The mover's, and the opponent's.
  std::size_t men;
  float target;  ///< For the mover.
  float slope;   ///< Of the loss, by the output.

  [[nodiscard]] std::size_t bucket() const {
    return NetworkShape::output_bucket_for(static_cast<int>(men));
  }
};

class NnueTrainer::Tile {
 public:
  Tile(std::size_t inputs, float output_spread, chess::Rng& rng)
      : own_(inputs * tile_width),
        shared_(NetworkShape::inputs_in_a_bucket / 4 * tile_width),
        biases_(tile_width),
        outputs_(output_rows * tile_width),
        rows_(inputs),
        row_gradients_(inputs) {
    const auto small = [&] { return static_cast<float>(rng.below(2001)) / 20'000 - 0.05F; };
    std::generate(shared_.values.begin(), shared_.values.end(), small);
    std::fill(biases_.values.begin(), biases_.values.end(), 0.2F);
    for (std::size_t i = 0; i < tile_width; ++i) {
      const float weight = output_spread * small();
      for (std::size_t row = 0; row < output_rows; ++row)
        outputs_.values[row * tile_width + i] = row % 2 == 0 ? weight : -weight;
    }
  }

  /// Computes this tile's share of each example's output.
  void forward(std::span<const Example> examples) {
    for (std::size_t input = 0; input < rows_.size(); ++input) rows_[input] = weights_for(input);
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
      TileRow* const sums = row_gradients_.data();
      for (std::size_t man = 0; man < example.men; ++man) {
        sums[example.inputs[0][man]] += gradients[0];
        sums[example.inputs[1][man]] += gradients[1];
      }
    }
    bias_gradient.add_to(biases_.gradient, 0);
    for (std::size_t row = 0; row < output_rows; ++row)
      output_gradients[row].add_to(outputs_.gradient, row);
  }

  void step(float rate) {
    for (std::size_t input = 0; input < rows_.size(); ++input) {
      const TileRow gradient = std::exchange(row_gradients_[input], {});
      gradient.add_to(own_.gradient, input);
      for (const std::size_t row : shared_rows(input)) gradient.add_to(shared_.gradient, row);
    }
    own_.step(rate / 2, own_decay);
    for (Parameters* const parameters : {&shared_, &biases_, &outputs_}) parameters->step(rate);
    biases_.keep_within(greatest_weight);
    outputs_.keep_within(greatest_output_weight);
  }

  /// `row_of` gives this tile's part of a row: one for each input, the biases, and the outputs.
  void assign(const std::function<TileRow(std::size_t row)>& row_of) {
    for (Parameters* const each : parameters()) std::ranges::fill(each->values, 0.F);
    // Only an input's own row decays, so what a rank or a file has in common goes to theirs.
    for (const std::size_t shared : {0U, 1U}) {
      std::vector<TileRow> rest(rows_.size());
      for (std::size_t input = 0; input < rest.size(); ++input)
        rest[input] = row_of(input).less(weights_for(input));
      const float share = NetworkShape::inputs_in_a_bucket / 8.F / static_cast<float>(rest.size());
      for (std::size_t input = 0; input < rest.size(); ++input)
        rest[input].times(share).add_to(shared_.values, shared_rows(input)[shared]);
    }
    for (std::size_t input = 0; input < rows_.size(); ++input)
      row_of(input).less(unclamped_weights_for(input)).add_to(own_.values, input);
    row_of(rows_.size()).add_to(biases_.values, 0);
    for (std::size_t row = 0; row < output_rows; ++row)
      row_of(rows_.size() + 1 + row).add_to(outputs_.values, row);
  }
  void silence() { std::ranges::fill(outputs_.values, 0.F); }

  [[nodiscard]] std::array<Parameters*, 4> parameters() {
    return {&own_, &shared_, &biases_, &outputs_};
  }

  [[nodiscard]] TileRow weights_for(std::size_t input) const {
    return unclamped_weights_for(input).clamped(-greatest_weight, greatest_weight);
  }
  [[nodiscard]] TileRow unclamped_weights_for(std::size_t input) const {
    TileRow sum = TileRow::at(own_.values, input);
    for (const std::size_t row : shared_rows(input)) sum += TileRow::at(shared_.values, row);
    return sum;
  }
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
      mover += rows_[example.inputs[0][man]];
      opponent += rows_[example.inputs[1][man]];
    }
    return {mover.clamped(0, 1), opponent.clamped(0, 1)};
  }

  // Feature factorisation: an input's row is the sum of its own, one for its piece on that rank,
  // and one for its piece on that file. Neighbouring squares then share what they learn, so less
  // data is needed.
  Parameters own_;
  Parameters shared_;
  Parameters biases_;
  Parameters outputs_;
  std::vector<TileRow> rows_;
  std::vector<TileRow> row_gradients_;
  std::vector<float> shares_;
};

NnueTrainer::NnueTrainer(const NetworkShape& shape, std::uint64_t seed, int threads)
    : shape_(shape),
      threads_(threads),
      learning_rate_(rate_from_scratch),
      output_biases_(NetworkShape::output_buckets) {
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
  const std::size_t width = parent.shape().width;
  const std::vector<std::int16_t> numbers = parent.numbers();
  const std::size_t hidden_rows = shape_.inputs() + 1;
  for (std::size_t tile = 0; tile < width / tile_width; ++tile) {
    tiles_[tile].assign([&](std::size_t row) {
      const bool is_hidden = row < hidden_rows;
      const std::size_t biases_passed = is_hidden ? 0 : (row - hidden_rows) / 2;
      TileRow::Numbers part{};
      std::copy_n(&numbers[row * width + biases_passed + tile * tile_width], tile_width,
                  part.begin());
      return std::bit_cast<TileRow>(part).times(
          1.F / static_cast<float>(is_hidden ? Network::hidden_unit : Network::output_unit));
    });
  }
  for (Tile& tile : std::span(tiles_).subspan(width / tile_width)) tile.silence();
  for (std::size_t bucket = 0; bucket < NetworkShape::output_buckets; ++bucket)
    output_biases_.values[bucket] =
        static_cast<float>(numbers[(hidden_rows + 2 * bucket + 2) * width + bucket]) /
        (Network::hidden_unit * Network::output_unit);
}

double NnueTrainer::forward(std::span<const Sample> batch, float result_share) {
  // In order of their men, so that the processor can predict where each loop over those ends.
  std::array<std::size_t, 34> starts{};
  for (const Sample& sample : batch)
    ++starts[static_cast<std::size_t>(sample.occupied.count()) + 1];
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  examples_.resize(batch.size());
  for (const Sample& sample : batch) {
    Example& example = examples_[starts[static_cast<std::size_t>(sample.occupied.count())]++];
    const chess::Color us = sample.side_to_move;
    const std::array views = {shape_.perspective(us, sample.king[us]),
                              shape_.perspective(~us, sample.king[~us])};
    std::size_t men = 0;
    sample.for_each_man([&](chess::Piece piece, chess::Square square) {
      for (std::size_t side = 0; side < 2; ++side)
        example.inputs[side][men] =
            static_cast<std::uint16_t>(views[side].input_for(piece, square));
      ++men;
    });
    example.men = men;
    const float for_white = sample.target(result_share);
    example.target = us == chess::Color::white ? for_white : 1 - for_white;
  }

  system::parallel_for(tiles_.size(), threads_,
                       [&](std::size_t tile) { tiles_[tile].forward(examples_); });

  double loss = 0;
  for (std::size_t index = 0; index < examples_.size(); ++index) {
    Example& example = examples_[index];
    float output = output_biases_.values[example.bucket()];
    for (const Tile& tile : tiles_) output += tile.share(index);
    const float expected = logistic(output);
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
    add_rows(Network::hidden_unit, [&](const Tile& tile) { return tile.weights_for(input); });
  add_rows(Network::hidden_unit, [](const Tile& tile) { return tile.biases(); });
  for (std::size_t bucket = 0; bucket < NetworkShape::output_buckets; ++bucket) {
    for (const std::size_t row : {2 * bucket, 2 * bucket + 1})
      add_rows(Network::output_unit, [&](const Tile& tile) { return tile.output_weights()[row]; });
    add({&output_biases_.values[bucket], 1}, Network::hidden_unit * Network::output_unit);
  }
  return Network(shape_, numbers).to_bytes();
}

}  // namespace ajeeb::train
