#include "engine/train/learn/checkpoint.hpp"

#include <cstring>

#include "engine/checksum/crc32c.hpp"
#include "engine/text/errors.hpp"
#include "engine/text/text_file.hpp"

namespace ajeeb::train {

Checkpoint::Checkpoint(std::filesystem::path file, std::initializer_list<std::uint64_t> settings,
                       std::span<std::byte> progress, std::vector<Parameters*> parameters)
    : file_(std::move(file)), progress_(progress), parameters_(std::move(parameters)) {
  for (const std::uint64_t number : settings) header_ += ' ' + std::to_string(number);
  header_ += '\n';
}

std::string Checkpoint::to_bytes() const {
  std::string bytes = header_;
  bytes.append(reinterpret_cast<const char*>(progress_.data()), progress_.size());
  for (const Parameters* const parameters : parameters_) parameters->save(bytes);
  return bytes + checksum::crc32c_bytes(bytes);
}

void Checkpoint::restore() const {
  if (!std::filesystem::exists(file_)) return;
  constexpr std::size_t largest_megabytes = 1024;
  const std::string file = text::read_bytes(file_, largest_megabytes);
  std::string_view bytes = file;
  if (!file.starts_with(header_) || file.size() != to_bytes().size() ||
      !file.ends_with(checksum::crc32c_bytes(bytes.substr(0, bytes.size() - 4)))) {
    throw InputError(file_.string() +
                     " is of other games or options, or is damaged. Remove it to train afresh");
  }
  bytes.remove_prefix(header_.size());
  std::memcpy(progress_.data(), bytes.data(), progress_.size());
  bytes.remove_prefix(progress_.size());
  for (Parameters* const parameters : parameters_) parameters->restore(bytes);
}

}  // namespace ajeeb::train
