#pragma once

#include <map>
#include <string_view>

namespace ajeeb::web {

/// The files of page/ by name. The build embeds them, with embed.cmake.
[[nodiscard]] const std::map<std::string_view, std::string_view>& assets();

}  // namespace ajeeb::web
