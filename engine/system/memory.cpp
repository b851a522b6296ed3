#include "engine/system/memory.hpp"

#include <algorithm>
#include <fstream>
#include <new>

#include "engine/text/words.hpp"

namespace ajeeb::system {
namespace {

namespace fs = std::filesystem;
using Amount = std::optional<std::int64_t>;

/// Where a version of control groups keeps its figures for memory.
struct CgroupFiles {
  std::string_view controller, mount, limit, usage, cache_prefix;
};
constexpr CgroupFiles cgroup_v1{"memory", "sys/fs/cgroup/memory", "memory.limit_in_bytes",
                                "memory.usage_in_bytes", "total_"};
constexpr CgroupFiles cgroup_v2{"", "sys/fs/cgroup", "memory.max", "memory.current", ""};

/// The number after `key` at the start of a line, or with no key the file's first word.
Amount amount_in(const fs::path& file, const std::string& key = "") {
  std::ifstream stream(file);
  for (std::string line; std::getline(stream, line);) {
    text::Words words(line);
    if (key.empty() || words.next() == key) return text::to_integer(words.next());
  }
  return std::nullopt;
}

Amount lesser(Amount a, Amount b) { return !a || (b && *b < *a) ? b : a; }

Amount free_in_machine(const fs::path& root) {
  const fs::path file = root / "proc/meminfo";
  const Amount kilobytes = amount_in(file, "MemAvailable:");
  if (!kilobytes) return std::nullopt;
  return (*kilobytes + amount_in(file, "SwapFree:").value_or(0)) * 1024;
}

Amount free_in_group(const fs::path& group, const CgroupFiles& files) {
  constexpr std::int64_t unlimited = std::int64_t{1} << 60;
  const Amount limit = amount_in(group / files.limit);
  if (!limit || *limit >= unlimited) return std::nullopt;
  // Cached files count as used, but the kernel can reclaim them.
  std::int64_t left = *limit - amount_in(group / files.usage).value_or(0);
  for (const char* const cache : {"active_file", "inactive_file"})
    left += amount_in(group / "memory.stat", std::string(files.cache_prefix) + cache).value_or(0);
  return left;
}

/// `membership` is a line of /proc/self/cgroup. The groups above that one limit it too.
Amount free_in_groups(const fs::path& root, std::string_view membership, const CgroupFiles& files) {
  const std::vector<std::string_view> fields = text::split(membership, ':');
  if (fields.size() != 3 || fields[1] != files.controller) return std::nullopt;
  fs::path group = root / files.mount;
  Amount least = free_in_group(group, files);
  for (const fs::path& name : fs::path(fields[2]).relative_path())
    least = lesser(least, free_in_group(group /= name, files));
  return least;
}

}  // namespace

std::optional<std::uint64_t> free_memory(const fs::path& root) {
  Amount least = free_in_machine(root);
  std::ifstream memberships(root / "proc/self/cgroup");
  for (std::string line; std::getline(memberships, line);) {
    for (const CgroupFiles& files : {cgroup_v1, cgroup_v2})
      least = lesser(least, free_in_groups(root, line, files));
  }
  if (!least) return std::nullopt;
  return static_cast<std::uint64_t>(std::max<std::int64_t>(*least, 0));
}

bool has_room_for(std::size_t bytes) {
  const auto available = free_memory();
  if (available && *available < bytes + headroom_bytes) return false;
  try {
    const Reservation trial(bytes + headroom_bytes);
    return true;
  } catch (const std::bad_alloc&) {
    return false;
  }
}

}  // namespace ajeeb::system
