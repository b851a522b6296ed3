// Notices in words, for wherever a person can type `arm` commands: the console, `status`, the log
// and a GUI. The page and the voice have words of their own.
#pragma once

#include "bridge/robot/notice.hpp"

namespace ajeeb::robot {

inline constexpr std::string_view cut_the_power =
    "The arm has NOT confirmed the stop, and may still be moving. Cut the power now.";

/// A list of requests has a line for each.
[[nodiscard]] std::string to_text(const Notice& notice);
[[nodiscard]] std::string to_text(const std::vector<Notice>& notices);

/// "queen", or in checkers "king".
[[nodiscard]] std::string spare_name(const Layout& layout);

/// Joins those that are not empty.
[[nodiscard]] std::string sentences(std::vector<std::string> parts);

}  // namespace ajeeb::robot
