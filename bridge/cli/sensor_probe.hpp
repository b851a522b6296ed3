// Whether a sensor's hardware works, for `doctor`. Each function throws std::runtime_error with the
// cause and the cure if it does not.
#pragma once

#include <string>

#include "bridge/platform/event_loop.hpp"

namespace ajeeb::cli {

/// Waits for the first picture from a camera, a video or a folder.
void probe_camera(platform::EventLoop& loop, const std::string& source);

/// Waits until the board has reported all its squares.
void probe_dgt_board(platform::EventLoop& loop, const std::string& device);

}  // namespace ajeeb::cli
