#pragma once

#include <set>

#include "engine/train/data/samples.hpp"

namespace ajeeb::train {

/// The samples of a shard of either version. Throws InputError.
[[nodiscard]] std::vector<Sample> read_shard(const std::filesystem::path& file);

/// The shards under a folder. They may hold more than fits in memory, so they are read a few at a
/// time.
class Dataset {
 public:
  struct Shard {
    std::filesystem::path file;
    std::size_t training_samples = 0;
  };

  /// Reads every shard once, to check and count it. It does not look into the folders that are
  /// `passed_over`. Throws InputError.
  Dataset(const std::filesystem::path& folder, int threads,
          const std::set<std::filesystem::path>& passed_over = {});

  /// In the order of their names.
  [[nodiscard]] const std::vector<Shard>& shards() const { return shards_; }
  [[nodiscard]] std::size_t samples() const { return training_samples_ + held_out_.size(); }
  [[nodiscard]] std::size_t training_samples() const { return training_samples_; }
  [[nodiscard]] bool is_of_checkers() const { return of_checkers_; }

  /// For validation: the end of each shard, so that it comes from other games than the training
  /// samples. That is a fiftieth of each, or less where there are very many.
  [[nodiscard]] const std::vector<Sample>& held_out() const { return held_out_; }

  /// The training samples of some of the shards. Throws InputError.
  [[nodiscard]] std::vector<Sample> read(std::span<const Shard> shards) const;

 private:
  int threads_;
  std::vector<Shard> shards_;
  std::vector<Sample> held_out_;
  std::size_t training_samples_ = 0;
  bool of_checkers_ = false;
};

}  // namespace ajeeb::train
