#pragma once

#include <filesystem>
#include <memory>
#include <string_view>

namespace ajeeb::platform {

/// Empty unless the variable holds an absolute path.
[[nodiscard]] std::filesystem::path folder_from_environment(const char* name);
/// Empty if there is none.
[[nodiscard]] std::filesystem::path home_folder();
/// $XDG_STATE_HOME/ajeeb or ~/.local/state/ajeeb; on Windows, %LOCALAPPDATA%\Ajeeb. Throws
/// std::runtime_error if there is no home.
[[nodiscard]] std::filesystem::path default_state_folder();

/// Makes the folder, for this user alone, unless it exists. Throws std::runtime_error.
void make_private_folder(const std::filesystem::path& folder);

enum class Durability : bool { survives_kill, survives_power_cut };

/// Leaves either the old contents or the new, never a part. Throws std::runtime_error.
void replace_file(const std::filesystem::path& path, std::string_view contents,
                  Durability durability);

/// Copies `path`, if it exists, to the first free name of PATH.bak, PATH.2.bak and so on. Returns
/// that name, or an empty one. Throws std::runtime_error.
std::filesystem::path keep_copy(const std::filesystem::path& path);

/// Makes an empty file, for which even a full disk usually has room. Returns whether it could.
bool try_leave_mark(const std::filesystem::path& path);

/// A lock that lasts while the result is held and the process lives. Null if another holds it.
/// Throws std::runtime_error if the file cannot be opened.
[[nodiscard]] std::shared_ptr<void> try_lock_file(const std::filesystem::path& path);

}  // namespace ajeeb::platform
