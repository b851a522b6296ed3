#include "engine/train/learn/checkpoint.hpp"

#include <cstring>

#include "engine/checksum/crc32c.hpp"
#include "engine/text/errors.hpp"
#include "engine/text/text_file.hpp"

namespace ajeeb::train {
namespace {

constexpr int newest_version = 2;
/// The other settings have had new defaults since version 1, so they need not match in its files.
constexpr std::size_t settings_of_version_1 = 3;

}  // namespace

Checkpoint::Checkpoint(std::filesystem::path file, std::initializer_list<std::uint64_t> settings,
                       std::span<std::byte> progress, std::vector<Parameters*> parameters)
    : file_(std::move(file)),
      settings_(settings),
      progress_(progress),
      parameters_(std::move(parameters)) {}

std::string Checkpoint::first_line(int version) const {
  std::string line = "ajeeb checkpoint " + std::to_string(version);
  const std::size_t count = version == 1 ? settings_of_version_1 : settings_.size();
  for (std::size_t i = 0; i < count; ++i) line += ' ' + std::to_string(settings_[i]);
  return line;
}

std::string Checkpoint::state(int version) const {
  std::string bytes(reinterpret_cast<const char*>(progress_.data()), progress_.size());
  for (const Parameters* const parameters : parameters_) {
    if (parameters->first_version <= version) parameters->save(bytes);
  }
  return bytes;
}

void Checkpoint::save() const {
  const std::string bytes = first_line(newest_version) + '\n' + state(newest_version);
  write_atomically(file_, bytes + checksum::crc32c_bytes(bytes));
}

void Checkpoint::restore() const {
  if (!std::filesystem::exists(file_)) return;
  constexpr std::size_t largest_megabytes = 1024;
  const std::string file = text::read_bytes(file_, largest_megabytes);
  const std::string line = file.substr(0, file.find('\n'));
  const int version = (line + ' ').starts_with(first_line(1) + ' ') ? 1 : newest_version;
  std::string_view bytes = file;
  if ((version != 1 && line != first_line(version)) ||
      file.size() != line.size() + 1 + state(version).size() + checksum::crc32c_size ||
      !file.ends_with(
          checksum::crc32c_bytes(bytes.substr(0, bytes.size() - checksum::crc32c_size)))) {
    throw InputError(file_.string() +
                     " is of other games or options, or is damaged. Remove it to train afresh");
  }
  bytes.remove_prefix(line.size() + 1);
  std::memcpy(progress_.data(), bytes.data(), progress_.size());
  bytes.remove_prefix(progress_.size());
  for (Parameters* const parameters : parameters_) {
    if (parameters->first_version <= version) parameters->restore(bytes);
  }
}

}  // namespace ajeeb::train
