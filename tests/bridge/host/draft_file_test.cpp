#include "bridge/host/lesson_file.hpp"
#include "tests/bridge/robot/true_robot.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/files.hpp"

namespace ajeeb::host {
namespace {

TEST_CASE("A saved draft keeps its file's symbolic link and permissions") {
  using std::filesystem::perms;
  const test::TempFolder files;
  const std::string file = files.write("arm.json", "earlier");
  std::filesystem::permissions(file, perms::owner_read | perms::owner_write | perms::group_write);
  std::filesystem::create_symlink(file, files / "link.json");

  DraftFile(files / "link.json").save(test::taught_draft("gantry"));
  CHECK(std::filesystem::is_symlink(files / "link.json"));
  CHECK_THAT(test::contents_of(file), test::has("gantry"));
  CHECK(test::contents_of(file + ".bak") == "earlier");
  CHECK(std::filesystem::status(file).permissions() ==
        (perms::owner_read | perms::owner_write | perms::group_write));
}

TEST_CASE("A draft that cannot be saved leaves no copy behind") {
  const test::TempFolder files;
  const std::string file = files.write("arm.json", "earlier");
  std::filesystem::create_symlink("/dev/full", file + ".new");
  CHECK_THROWS(DraftFile(file).save(test::taught_draft("gantry")));
  CHECK(test::contents_of(file) == "earlier");
  CHECK_FALSE(std::filesystem::exists(file + ".bak"));
}

}  // namespace
}  // namespace ajeeb::host
