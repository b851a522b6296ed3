#include "engine/train/fit.hpp"

#include <cstring>
#include <numbers>

#include "engine/checksum/crc32c.hpp"
#include "engine/cli/stopwatch.hpp"
#include "engine/text/errors.hpp"
#include "engine/text/text_file.hpp"

namespace ajeeb::train {
namespace {

namespace fs = std::filesystem;

struct Progress {
  std::uint64_t epoch = 0;
  std::uint64_t shards_done = 0;  ///< In this epoch, as are the next two.
  std::uint64_t samples_done = 0;
  double loss = 0;
};

class Training {
 public:
  Training(Model& model, const Dataset& data, const TrainingSchedule& schedule, fs::path checkpoint)
      : model_(model), data_(data), schedule_(schedule), checkpoint_(std::move(checkpoint)) {}

  void run(const std::function<void(const EpochReport&)>& report) {
    if (fs::exists(checkpoint_)) resume();
    for (; progress_.epoch < static_cast<std::uint64_t>(schedule_.epochs);
         progress_ = {progress_.epoch + 1}) {
      const cli::Stopwatch stopwatch;
      const std::size_t samples_left = data_.training_samples() - progress_.samples_done;
      std::vector<Dataset::Shard> shards = data_.shards();
      rng_for(shards.size()).shuffle(shards);
      while (progress_.shards_done < shards.size()) {
        learn_from_next_buffer(std::span(shards).subspan(progress_.shards_done));
        write_atomically(checkpoint_, to_checkpoint());
      }
      const std::uint64_t speed = stopwatch.per_second(samples_left);
      report({static_cast<int>(progress_.epoch) + 1, mean(progress_.loss, progress_.samples_done),
              mean(model_.loss(data_.held_out(), schedule_.result_share), data_.held_out().size()),
              speed});
    }
    fs::remove(checkpoint_);
  }

 private:
  static double mean(double sum, std::size_t count) {
    return sum / static_cast<double>(std::max<std::size_t>(count, 1));
  }

  /// Each shuffle has a seed of its own, so that a resumed run makes the same ones.
  [[nodiscard]] chess::Rng rng_for(std::size_t step) const {
    return chess::Rng(chess::Rng(schedule_.seed).bits() + (progress_.epoch << 32) + step);
  }

  void learn_from_next_buffer(std::span<const Dataset::Shard> shards) {
    std::size_t count = 1;
    for (std::size_t size = shards[0].training_samples; count < shards.size(); ++count) {
      size += shards[count].training_samples;
      if (size > schedule_.buffer_size) break;
    }
    std::vector<Sample> samples = data_.read(shards.first(count));
    rng_for(progress_.shards_done).shuffle(samples);
    for (std::span<const Sample> left = samples; !left.empty();) {
      const auto batch = left.first(std::min(left.size(), schedule_.batch_size));
      left = left.subspan(batch.size());
      progress_.samples_done += batch.size();
      progress_.loss += model_.learn(batch, schedule_.result_share, rate_scale());
    }
    progress_.shards_done += count;
  }

  /// A cosine schedule.
  [[nodiscard]] float rate_scale() const {
    const double epochs =
        static_cast<double>(progress_.epoch) +
        mean(static_cast<double>(progress_.samples_done), data_.training_samples());
    return static_cast<float>(0.505 +
                              0.495 * std::cos(std::numbers::pi * epochs / schedule_.epochs));
  }

  /// The version, and then all that must be the same for a run to go on.
  [[nodiscard]] std::string checkpoint_header() const {
    std::string header = "ajeeb checkpoint 1";
    for (const std::uint64_t number : std::initializer_list<std::uint64_t>{
             data_.shards().size(), data_.training_samples(),
             static_cast<std::uint64_t>(schedule_.epochs),
             static_cast<std::uint64_t>(std::lround(100 * schedule_.result_share)), schedule_.seed,
             schedule_.batch_size, schedule_.buffer_size})
      header += ' ' + std::to_string(number);
    return header + '\n';
  }

  [[nodiscard]] std::string to_checkpoint() const {
    std::string bytes = checkpoint_header();
    bytes.append(reinterpret_cast<const char*>(&progress_), sizeof progress_);
    for (const Parameters* const parameters : model_.parameters()) parameters->save(bytes);
    return bytes + checksum::crc32c_bytes(bytes);
  }

  void resume() {
    constexpr std::size_t largest_megabytes = 1024;
    const std::string file = text::read_bytes(checkpoint_, largest_megabytes);
    std::string_view bytes = file;
    if (!file.starts_with(checkpoint_header()) || file.size() != to_checkpoint().size() ||
        !file.ends_with(checksum::crc32c_bytes(bytes.substr(0, bytes.size() - 4)))) {
      throw InputError(checkpoint_.string() +
                       " is of other shards or options, or is damaged. Remove it to train afresh");
    }
    bytes.remove_prefix(checkpoint_header().size());
    std::memcpy(&progress_, bytes.data(), sizeof progress_);
    bytes.remove_prefix(sizeof progress_);
    for (Parameters* const parameters : model_.parameters()) parameters->restore(bytes);
  }

  Model& model_;
  const Dataset& data_;
  const TrainingSchedule& schedule_;
  fs::path checkpoint_;
  Progress progress_;
};

}  // namespace

std::ostream& operator<<(std::ostream& stream, const EpochReport& report) {
  return stream << "epoch " << report.epoch << ": error " << std::to_string(report.training_error)
                << ", held out " << std::to_string(report.held_out_error) << "; "
                << report.samples_per_second << " samples a second";
}

void fit(Model& model, const Dataset& data, const TrainingSchedule& schedule,
         const fs::path& checkpoint, const std::function<void(const EpochReport&)>& report) {
  Training(model, data, schedule, checkpoint).run(report);
}

}  // namespace ajeeb::train
