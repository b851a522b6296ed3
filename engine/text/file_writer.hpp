// These functions write to a user's file in place, so it keeps its links, owner and permissions. A
// write that fails, as on a full disk, is undone, and throws InputError.
#pragma once

#include <filesystem>
#include <string_view>

namespace ajeeb::text {

void append_to_file(const std::filesystem::path& path, std::string_view bytes);
void overwrite_file(const std::filesystem::path& path, std::string_view bytes);

}  // namespace ajeeb::text
