#pragma once

#include <filesystem>

namespace ajeeb::platform {

/// Resolves `name` relative to `folder`. A leading "~/" is the home folder.
[[nodiscard]] std::filesystem::path path_from(const std::filesystem::path& folder,
                                              const std::filesystem::path& name);

/// True for equal names, even if no such file exists, and for two names of one file. A device often
/// has several names, such as those in /dev/serial/by-id.
[[nodiscard]] bool same_file(const std::string& a, const std::string& b);

/// Unlike the standard library's test, this accepts Windows network paths.
[[nodiscard]] bool is_absolute(const std::filesystem::path& path);

}  // namespace ajeeb::platform
