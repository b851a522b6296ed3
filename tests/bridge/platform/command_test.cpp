#include "bridge/platform/command.hpp"

#include "tests/support/catch.hpp"
#include "tests/support/files.hpp"

namespace ajeeb::platform {
namespace {

using test::has;

TEST_CASE("A command is a file or words and never goes through a shell") {
  const test::TempFolder folder;
  const std::string script = folder.write_script("my engine", "");
  CHECK(parse_command(script, "/").program == script);

  const Command command = parse_command("'./my engine' -x \"a b\" $HOME;", folder / "");
  CHECK(command.program == script);
  CHECK(command.arguments == std::vector<std::string>{"-x", "a b", "$HOME;"});
}

TEST_CASE("A program that cannot run is named with the cause") {
  const test::TempFolder folder;
  const auto check = [](const std::string& text) { check_runnable(parse_command(text, "/")); };
  CHECK_THROWS_WITH(check("no-such-engine"), has("no-such-engine: it is not in PATH"));
  CHECK_THROWS_WITH(check(folder / "absent"), has("no such file"));
  CHECK_THROWS_WITH(check(folder.write("notes", "")), has("not a program"));
  CHECK_THROWS_WITH(check(" "), has("empty"));
}

}  // namespace
}  // namespace ajeeb::platform
