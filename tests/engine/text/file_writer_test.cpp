#include "engine/text/file_writer.hpp"

#include <sys/resource.h>

#include "bridge/records/game_file.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/files.hpp"

namespace ajeeb::text {
namespace {

using test::contents_of;
using test::has;

/// What `write` throws while no file may grow past 100 bytes.
template <class Write>
std::string failure_at_size_limit(Write write) {
  rlimit usual{};
  getrlimit(RLIMIT_FSIZE, &usual);
  const rlimit low{100, usual.rlim_max};
  setrlimit(RLIMIT_FSIZE, &low);
  std::string failure;
  try {
    write();
  } catch (const InputError& error) {
    failure = error.what();
  }
  setrlimit(RLIMIT_FSIZE, &usual);
  return failure;
}

TEST_CASE("A write that fails part-way leaves the file as it was") {
  const test::TempFolder folder;
  const auto save = [](const std::filesystem::path& file, std::string_view pgn) {
    records::append_game(file.string(), std::string(pgn));
  };
  for (const auto write : {append_to_file, overwrite_file, +save}) {
    for (const std::size_t size : {0U, 60U, 100U, 150U, 30'000U}) {
      for (const std::size_t more : {200U, 20'000U}) {
        const std::string file = folder.write("games.pgn", std::string(size, 'a'));
        CHECK_THAT(failure_at_size_limit([&] { write(file, std::string(more, 'b')); }),
                   has("games.pgn: File too large") && !has("taken back"));
        CHECK(contents_of(file) == std::string(size, 'a'));
      }
    }
    CHECK_THAT(failure_at_size_limit([&] { write(folder / "new.pgn", std::string(200, 'b')); }),
               has("File too large"));
    CHECK(!std::filesystem::exists(folder / "new.pgn"));
    CHECK_THROWS_WITH(write(folder / "absent/a.pgn", "b"), has("No such file"));
    CHECK_THROWS_WITH(write(folder / ".", "b"), has("directory"));
  }
}

TEST_CASE("A file that is written keeps its links and permissions") {
  const test::TempFolder folder;
  const std::string file = folder.write("file", "first");
  const auto permissions = std::filesystem::perms(0640);
  std::filesystem::permissions(file, permissions);
  std::filesystem::create_symlink(file, folder / "soft");
  std::filesystem::create_hard_link(file, folder / "hard");

  append_to_file(folder / "soft", " second");
  CHECK(contents_of(folder / "hard") == "first second");
  overwrite_file(folder / "soft", "third");
  CHECK(contents_of(folder / "hard") == "third");
  CHECK(std::filesystem::is_symlink(folder / "soft"));
  CHECK(std::filesystem::status(file).permissions() == permissions);
}

}  // namespace
}  // namespace ajeeb::text
