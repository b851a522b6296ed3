#include "bridge/platform/files.hpp"

#include <fcntl.h>
#include <pwd.h>
#include <sys/file.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <system_error>

namespace ajeeb::platform {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void fail_to_write(const fs::path& path) {
  const int cause = errno;
  throw std::system_error(cause, std::generic_category(), "cannot write " + path.string());
}

class File {
 public:
  File(const fs::path& path, int flags)
      : descriptor_(open(path.c_str(), flags | O_CLOEXEC, S_IRUSR | S_IWUSR)) {
    if (descriptor_ < 0) fail_to_write(path);
  }
  File(const File&) = delete;
  File& operator=(const File&) = delete;
  ~File() { close(descriptor_); }

  [[nodiscard]] int descriptor() const { return descriptor_; }

 private:
  int descriptor_;
};

fs::path folder_from_environment(const char* name) {
  const char* const value = std::getenv(name);
  return value != nullptr && fs::path(value).is_absolute() ? value : "";
}

}  // namespace

fs::path default_state_folder() {
  if (const fs::path state = folder_from_environment("XDG_STATE_HOME"); !state.empty())
    return state / "ajeeb";
  fs::path home = folder_from_environment("HOME");
  if (const passwd* const user = home.empty() ? getpwuid(geteuid()) : nullptr) home = user->pw_dir;
  if (home.empty()) throw std::runtime_error("there is no home folder; name one with --state-dir");
  return home / ".local" / "state" / "ajeeb";
}

void make_private_folder(const fs::path& folder) {
  std::error_code error;
  if (fs::create_directories(folder, error)) fs::permissions(folder, fs::perms::owner_all, error);
  if (error) throw std::system_error(error, "cannot make the folder " + folder.string());
}

void replace_file(const fs::path& path, std::string_view contents, Durability durability) {
  const fs::path draft = path.string() + ".new";
  const File file(draft, O_WRONLY | O_CREAT | O_TRUNC);
  while (!contents.empty()) {
    const ssize_t count = write(file.descriptor(), contents.data(), contents.size());
    if (count < 0) fail_to_write(path);
    contents.remove_prefix(static_cast<std::size_t>(count));
  }
  const bool flush = durability == Durability::survives_power_cut;
  if (flush && fsync(file.descriptor()) != 0) fail_to_write(path);
  if (rename(draft.c_str(), path.c_str()) != 0) fail_to_write(path);
  if (flush) fsync(File(path.parent_path(), O_RDONLY).descriptor());
}

fs::path keep_copy(const fs::path& path) {
  if (!fs::exists(path)) return {};
  fs::path copy = path.string() + ".bak";
  for (int number = 2; fs::exists(fs::symlink_status(copy)); ++number)
    copy = path.string() + '.' + std::to_string(number) + ".bak";
  std::error_code error;
  if (!fs::copy_file(path, copy, error))
    throw std::system_error(error, "cannot write " + copy.string());
  if (fsync(File(copy, O_RDONLY).descriptor()) != 0) fail_to_write(copy);
  return copy;
}

bool try_leave_mark(const fs::path& path) {
  try {
    fsync(File(path, O_WRONLY | O_CREAT).descriptor());
    fsync(File(path.parent_path(), O_RDONLY).descriptor());
    return true;
  } catch (const std::system_error&) {
    return false;
  }
}

std::shared_ptr<void> try_lock_file(const fs::path& path) {
  auto file = std::make_shared<File>(path, O_RDWR | O_CREAT);
  if (flock(file->descriptor(), LOCK_EX | LOCK_NB) == 0) return file;
  if (errno != EWOULDBLOCK) fail_to_write(path);
  return nullptr;
}

}  // namespace ajeeb::platform
