#include "engine/text/file_writer.hpp"

#include <cerrno>
#include <csignal>
#include <fstream>

#include "engine/text/errors.hpp"

namespace ajeeb::text {
namespace {

namespace fs = std::filesystem;

constexpr std::ios::openmode from_the_start = std::ios::in | std::ios::out;

std::error_code write_bytes(const fs::path& path, std::ios::openmode mode, std::string_view bytes) {
#ifdef SIGXFSZ
  // At a limit on the size of files, this signal would end the program in mid-write.
  const auto handler = std::signal(SIGXFSZ, SIG_IGN);
#endif
  std::ofstream stream(path, mode | std::ios::binary);
  if (stream.is_open()) {
    stream << bytes;
    stream.close();
  }
  const std::error_code error(stream ? 0 : errno, std::generic_category());
#ifdef SIGXFSZ
  static_cast<void>(std::signal(SIGXFSZ, handler));
#endif
  return error;
}

std::string first_bytes(const fs::path& path, std::size_t count) {
  std::string bytes(count, '\0');
  std::ifstream file(path, std::ios::binary);
  bytes.resize(static_cast<std::size_t>(file.read(bytes.data(), std::ssize(bytes)).gcount()));
  return bytes;
}

[[noreturn]] void refuse_write(const fs::path& path, std::error_code error, bool is_undone) {
  throw InputError("cannot write " + path.string() + ": " + error.message() +
                   (is_undone ? "" : "; part of it was written, and that could not be undone"));
}

/// This also serves a pipe or a device, which has no old content to keep.
void write_new_file(const fs::path& path, std::string_view bytes) {
  std::error_code ignored;
  const bool is_new = fs::status(path, ignored).type() == fs::file_type::not_found;
  const std::error_code error = write_bytes(path, std::ios::app, bytes);
  if (!error) return;
  if (is_new) fs::remove(fs::canonical(path, ignored), ignored);
  refuse_write(path, error, true);
}

/// Returns whether the file now has that size.
bool cut_back(const fs::path& path, std::uintmax_t size) {
  std::error_code ignored;
  fs::resize_file(path, size, ignored);
  return fs::file_size(path, ignored) == size;
}

}  // namespace

void check_writable(const fs::path& path) {
  std::error_code ignored;
  const fs::file_type type = fs::status(path, ignored).type();
  // Opening a pipe would wait for its reader, and closing it would end that reader's input.
  if (type == fs::file_type::fifo) return;
  append_to_file(path, "");
  if (type == fs::file_type::not_found) fs::remove(fs::canonical(path, ignored), ignored);
}

void append_to_file(const fs::path& path, std::string_view bytes) {
  std::error_code error;
  const std::uintmax_t size = fs::file_size(path, error);
  if (error) return write_new_file(path, bytes);
  error = write_bytes(path, std::ios::app, bytes);
  if (error) refuse_write(path, error, cut_back(path, size));
}

// The file is not emptied first, so the disk space that restoring it would need stays allocated.
void overwrite_file(const fs::path& path, std::string_view bytes) {
  std::error_code error;
  const std::uintmax_t size = fs::file_size(path, error);
  if (error) return write_new_file(path, bytes);
  const std::string covered = first_bytes(path, bytes.size());
  error = write_bytes(path, from_the_start, bytes);
  if (!error) fs::resize_file(path, bytes.size(), error);
  if (!error) return;

  const bool has_old_size = cut_back(path, size);
  // This write may fail at the same byte as the first, but by then it has restored all that the
  // first changed.
  static_cast<void>(write_bytes(path, from_the_start, covered));
  refuse_write(path, error, has_old_size && first_bytes(path, covered.size()) == covered);
}

}  // namespace ajeeb::text
