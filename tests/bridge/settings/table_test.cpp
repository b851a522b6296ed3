#include "bridge/settings/table.hpp"

#include <cstdlib>
#include <fstream>
#include <regex>

#include "engine/text/words.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/files.hpp"

namespace ajeeb::settings {
namespace {

std::string to_roff(const std::string& text) {
  return "\\&" + std::regex_replace(text, std::regex("-"), "\\-");
}

std::string man_page_entry(const Setting& setting) {
  std::vector<std::string> users;
  for (const std::string_view command : text::split(setting.commands, ' '))
    users.emplace_back(command == gui_command ? "a GUI" : command);
  return ".TP\n\\fB" + to_roff("--" + setting.name) + "\\fR" +
         (setting.is_switch() ? "" : " \\fI" + to_roff(setting.type.placeholder) + "\\fR") + '\n' +
         to_roff(setting.description()) + "\nUsed by: " + text::join(users, ", ") + ".\n";
}

// The page is kept in the repository, since a cross-compiled bridge cannot be run to generate it.
TEST_CASE("The man page lists the declared settings") {
  std::string options =
      ".SH OPTIONS\n.\\\" This section is generated from bridge/settings/table.cpp.\n";
  for (const Setting& setting : table()) options += man_page_entry(setting);
  options += ".TP\n.BR \\-\\-help \", \" \\-\\-version\nShow the help, or the version.\n";

  const std::string file = AJEEB_SOURCE_DIR "/docs/man/ajeeb-bridge.1";
  std::string page = test::contents_of(file);
  const std::size_t start = page.find(".SH OPTIONS\n");
  REQUIRE(start != std::string::npos);
  page.replace(start, page.find("\n.SH ", start) + 1 - start, options);
  if (std::getenv("AJEEB_UPDATE_MAN_PAGE") != nullptr) std::ofstream(file) << page;
  INFO("Run this test with AJEEB_UPDATE_MAN_PAGE=1 to update the page.");
  CHECK(test::contents_of(file) == page);
}

TEST_CASE("Each setting is declared once and has a valid default") {
  for (const Setting& setting : table()) {
    CAPTURE(setting.name);
    CHECK(find_setting(setting.name) == &setting);
    if (!setting.default_value.empty())
      CHECK(setting.type.normalise(setting.default_value, "/") == setting.default_value);
  }
}

}  // namespace
}  // namespace ajeeb::settings
