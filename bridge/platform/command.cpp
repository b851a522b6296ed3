#include "bridge/platform/command.hpp"

#include <cstdlib>
#include <filesystem>

#include "bridge/platform/files.hpp"
#include "bridge/platform/native.hpp"
#include "engine/text/errors.hpp"
#include "engine/text/words.hpp"

namespace ajeeb::platform {
namespace {

namespace fs = std::filesystem;

using native::is_program;

/// On Windows a program is usually named without its ".exe".
fs::path with_suffix(const fs::path& path) {
  return native::is_windows && !is_program(path) && is_program(path.string() + ".exe")
             ? fs::path(path.string() + ".exe")
             : path;
}

std::string locate(const std::string& name, const fs::path& folder) {
  const auto in = [&](const fs::path& place) {
    return with_suffix(path_from(folder, place / name)).string();
  };
  if (fs::path(name).has_parent_path()) return in("");
  const char* const search_path = std::getenv("PATH");
  for (const std::string_view place :
       text::split(search_path != nullptr ? search_path : "", native::is_windows ? ';' : ':')) {
    if (!place.empty() && is_program(in(place))) return in(place);
  }
  return name;
}

}  // namespace

std::string Command::text() const {
  return arguments.empty() ? program : program + ' ' + text::join(arguments, " ");
}

Command parse_command(const std::string& text, const std::string& folder) {
  if (fs::path(text).has_parent_path() && is_program(with_suffix(path_from(folder, text))))
    return {locate(text, folder), {}, folder};

  std::vector<std::string> words;
  try {
    words = native::split_command(text);
  } catch (const std::runtime_error& error) {
    throw InputError("cannot read the command " + text::quote(text) + ": " + error.what());
  }
  if (words.empty()) throw InputError("the command is empty");
  return {locate(words.front(), folder), {words.begin() + 1, words.end()}, folder};
}

Command sibling_command(const std::string& name) {
  const fs::path self = native::this_program();
  const std::string folder = fs::current_path().string();
  return {locate((self.parent_path() / name).string(), folder), {}, folder};
}

bool is_this_program(const Command& command) {
  std::error_code ignored;
  return fs::equivalent(command.program, native::this_program(), ignored);
}

void check_runnable(const Command& command) {
  const std::string what = "cannot start " + command.program;
  if (!is_absolute(command.program)) throw std::runtime_error(what + ": it is not in PATH");
  if (!fs::exists(command.program)) throw std::runtime_error(what + ": there is no such file");
  if (!is_program(command.program)) throw std::runtime_error(what + ": it is not a program");
}

}  // namespace ajeeb::platform
