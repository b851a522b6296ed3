#include "engine/train/data/dataset.hpp"

#include <functional>

#include "engine/system/parallel_for.hpp"
#include "engine/text/errors.hpp"
#include "engine/text/text_file.hpp"
#include "engine/train/data/labels.hpp"

namespace ajeeb::train {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t most_held_out = 1'000'000;

std::set<fs::path> shards_under(const fs::path& folder, const std::set<fs::path>& passed_over) {
  if (!fs::is_directory(folder)) throw InputError("there is no folder " + folder.string());
  std::set<fs::path> files;
  for (fs::recursive_directory_iterator entry(folder,
                                              fs::directory_options::follow_directory_symlink);
       entry != fs::end(entry); ++entry) {
    if (passed_over.contains(entry->path())) entry.disable_recursion_pending();
    if (entry->path().extension() == ".samples") files.insert(entry->path());
  }
  return files;
}

}  // namespace

std::vector<Sample> read_shard(const fs::path& file) {
  constexpr std::size_t largest_megabytes = 4096;
  const std::string bytes = text::read_bytes(file, largest_megabytes);
  try {
    if (!holds_games(bytes)) return decode_samples(bytes);
    std::vector<Sample> samples;
    for (const ScoredGame& game : decode_games(bytes)) add_samples(game, samples);
    return samples;
  } catch (const InputError& error) {
    throw InputError(file.string() + ' ' + error.what() + ". Remove it to go on without it");
  }
}

Dataset::Dataset(const fs::path& folder, int threads, const std::set<fs::path>& passed_over)
    : threads_(threads) {
  for (const fs::path& file : shards_under(folder, passed_over)) shards_.push_back({file});
  std::vector<std::vector<Sample>> ends(shards_.size());
  std::atomic<std::size_t> of_checkers = 0;
  system::parallel_for(shards_.size(), threads, [&](std::size_t index) {
    const std::vector<Sample> samples = read_shard(shards_[index].file);
    of_checkers += static_cast<std::size_t>(
        std::count_if(samples.begin(), samples.end(), std::mem_fn(&Sample::is_of_checkers)));
    const auto end =
        std::span(samples).last(std::min(samples.size() / 50, most_held_out / shards_.size()));
    ends[index].assign(end.begin(), end.end());
    shards_[index].training_samples = samples.size() - end.size();
  });
  for (std::size_t index = 0; index < shards_.size(); ++index) {
    training_samples_ += shards_[index].training_samples;
    held_out_.insert(held_out_.end(), ends[index].begin(), ends[index].end());
  }
  if (samples() == 0) throw InputError("there are no samples under " + folder.string());
  of_checkers_ = of_checkers > 0;
  if (of_checkers_ && of_checkers != samples())
    throw InputError(folder.string() + " holds samples of both chess and checkers");
}

std::vector<Sample> Dataset::read(std::span<const Shard> shards) const {
  std::vector<std::size_t> starts = {0};
  for (const Shard& shard : shards) starts.push_back(starts.back() + shard.training_samples);
  std::vector<Sample> all(starts.back());
  system::parallel_for(shards.size(), threads_, [&](std::size_t index) {
    const Shard& shard = shards[index];
    const std::vector<Sample> samples = read_shard(shard.file);
    if (samples.size() < shard.training_samples)
      throw InputError(shard.file.string() + " has changed during training");
    std::copy_n(samples.begin(), shard.training_samples, all.data() + starts[index]);
  });
  return all;
}

}  // namespace ajeeb::train
