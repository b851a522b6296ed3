#include "bridge/platform/paths.hpp"

#include "bridge/platform/native.hpp"

namespace ajeeb::platform {
namespace {

namespace fs = std::filesystem;

bool is_on_network(const fs::path& path) {
  return native::is_windows &&
         (path.string().starts_with(R"(\\)") || path.string().starts_with("//"));
}

}  // namespace

fs::path path_from(const fs::path& folder, const fs::path& name) {
  fs::path path = is_on_network(name) ? name : folder / name;
  // A folder that is really called "~" takes precedence, since it may hold someone's saved game.
  if (std::error_code ignored; name.string().starts_with("~/") &&
                               !fs::exists(folder / "~", ignored) && !home_folder().empty())
    path = home_folder().string() + name.string().substr(1);
  return is_on_network(path) ? path : path.lexically_normal();
}

bool same_file(const std::string& a, const std::string& b) {
  std::error_code ignored;
  const fs::path target = fs::path(a).is_absolute() ? fs::canonical(a, ignored) : fs::path();
  return a == b || (!target.empty() && target == fs::canonical(b, ignored));
}

bool is_absolute(const fs::path& path) { return path.is_absolute() || is_on_network(path); }

}  // namespace ajeeb::platform
