#pragma once

#include <filesystem>

namespace ajeeb::platform {

/// `name` as it is meant from `folder`, where "~/" is the home folder.
[[nodiscard]] std::filesystem::path path_from(const std::filesystem::path& folder,
                                              const std::filesystem::path& name);

/// Also if neither exists. A device has several names, such as those in /dev/serial/by-id.
[[nodiscard]] bool same_file(const std::string& a, const std::string& b);

/// Unlike the standard library's, it knows the network paths of Windows.
[[nodiscard]] bool is_absolute(const std::filesystem::path& path);

}  // namespace ajeeb::platform
