#include "engine/system/memory.hpp"

#include "engine/system/helper_threads.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/files.hpp"

namespace ajeeb::system {
namespace {

TEST_CASE("Free memory is the least that the machine and each control group leave") {
  const test::TempFolder root;
  CHECK_FALSE(free_memory(root / "").has_value());
  root.write("proc/meminfo", "MemTotal:  900 kB\nMemAvailable:  100 kB\nSwapFree:  20 kB\n");
  CHECK(free_memory(root / "") == 122'880U);

  SECTION("version 2") {
    root.write("proc/self/cgroup", "0::/user/app\n");
    root.write("sys/fs/cgroup/user/app/memory.max", "max\n");
    CHECK(free_memory(root / "") == 122'880U);
    root.write("sys/fs/cgroup/user/memory.max", "9000\n");
    root.write("sys/fs/cgroup/user/memory.current", "8000\n");
    root.write("sys/fs/cgroup/user/memory.stat", "anon 7700\ninactive_file 200\nactive_file 30\n");
    CHECK(free_memory(root / "") == 1230U);
    root.write("sys/fs/cgroup/user/memory.current", "9900\n");
    CHECK(free_memory(root / "") == 0U);
  }
  SECTION("version 1, in a container that sees its own group as the top") {
    root.write("proc/self/cgroup", "5:cpu,cpuacct:/box\n4:memory:/box\n0::/\n");
    root.write("sys/fs/cgroup/memory/memory.limit_in_bytes", "9223372036854771712\n");
    CHECK(free_memory(root / "") == 122'880U);
    root.write("sys/fs/cgroup/memory/memory.limit_in_bytes", "5000\n");
    root.write("sys/fs/cgroup/memory/memory.usage_in_bytes", "4000\n");
    root.write("sys/fs/cgroup/memory/memory.stat", "inactive_file 1\ntotal_inactive_file 500\n");
    CHECK(free_memory(root / "") == 1500U);
  }
}

TEST_CASE("Helpers that find no memory are done without") {
  std::atomic<std::size_t> sum = 0;
  const auto work = [&](std::size_t helper) {
    sum += helper;
    throw std::bad_alloc();
  };
  const auto allocate = [](std::size_t helper) -> std::size_t {
    if (helper == 4) throw std::bad_alloc();
    return 0;
  };
  CHECK_THAT(std::string(HelperThreads(8, work, allocate).shortfall()),
             test::has("4 of 8 threads") && test::has("memory"));
  CHECK(sum == 1 + 2 + 3);
  CHECK(HelperThreads(4, work, allocate).shortfall().empty());
}

}  // namespace
}  // namespace ajeeb::system
