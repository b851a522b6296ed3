#pragma once

#include <filesystem>

#include "engine/train/learn/gradient_descent.hpp"

namespace ajeeb::train {

/// The file from which a run of training goes on.
class Checkpoint {
 public:
  /// `settings` are all that must be the same for a run to go on, and are at least three. It keeps
  /// a reference to `progress`, and to the parameters.
  Checkpoint(std::filesystem::path file, std::initializer_list<std::uint64_t> settings,
             std::span<std::byte> progress, std::vector<Parameters*> parameters);

  /// Does nothing if there is no file. Throws InputError.
  void restore() const;
  void save() const;
  void remove() const { std::filesystem::remove(file_); }

 private:
  [[nodiscard]] std::string first_line(int version) const;
  [[nodiscard]] std::string state(int version) const;

  std::filesystem::path file_;
  std::vector<std::uint64_t> settings_;
  std::span<std::byte> progress_;
  std::vector<Parameters*> parameters_;
};

}  // namespace ajeeb::train
