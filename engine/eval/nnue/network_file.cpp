#include "engine/eval/nnue/network_file.hpp"

#include "engine/checksum/crc32c.hpp"
#include "engine/text/errors.hpp"

namespace ajeeb::eval {
namespace {

/// A trained network never ends in this many zeros, but an interrupted write or download can.
constexpr std::size_t zero_tail_bytes = 64;

std::string first_line(const NetworkFormat& format, int version) {
  return "ajeeb " + format.kind + ' ' + std::to_string(version) +
         (format.shape.empty() ? "" : ' ' + format.shape) + '\n';
}

}  // namespace

std::string_view NetworkFormat::unwrap(std::string_view file) const {
  const bool has_crc = file.starts_with(first_line(*this, version));
  if (!has_crc && !file.starts_with(first_line(*this, 1))) {
    throw InputError("it is not a " + kind + " of version 1 or 2");
  }
  file.remove_prefix(file.find('\n') + 1);
  const std::size_t length = number_bytes + (has_crc ? checksum::crc32c_size : 0);
  if (file.size() < length) throw InputError("the network is cut short");
  if (file.size() > length) throw InputError("there is more after the network");

  const std::string_view numbers = file.substr(0, number_bytes);
  if (has_crc && file.ends_with(checksum::crc32c_bytes(numbers))) return numbers;
  if (file.ends_with(std::string(zero_tail_bytes, '\0')))
    throw InputError(
        "the network is damaged: it ends in zeros, like a file that was never finished");
  if (has_crc) throw InputError("the network is damaged: it does not match its checksum");
  return numbers;
}

std::string NetworkFormat::wrap(std::string_view numbers) const {
  return first_line(*this, version).append(numbers) + checksum::crc32c_bytes(numbers);
}

}  // namespace ajeeb::eval
