// These functions write to a user's file in place, so it keeps its links, owner and permissions. A
// write that fails, as on a full disk, is undone, and throws InputError.
#pragma once

#include <filesystem>
#include <string_view>

namespace ajeeb::text {

/// Throws InputError if the file cannot be opened for writing, or cannot be made. It changes
/// nothing.
void check_writable(const std::filesystem::path& path);
void append_to_file(const std::filesystem::path& path, std::string_view bytes);
void overwrite_file(const std::filesystem::path& path, std::string_view bytes);

}  // namespace ajeeb::text
