#include "bridge/cli/sensor_probe.hpp"

#include "bridge/host/sensor_setup.hpp"
#include "bridge/platform/child_process.hpp"
#include "bridge/platform/overloaded.hpp"
#include "bridge/platform/serial_port.hpp"
#include "bridge/sensor/dgt_board.hpp"

namespace ajeeb::cli {

void probe_camera(platform::EventLoop& loop, const std::string& source) {
  namespace from_camera = sensor::from_camera;
  std::string cause_of_silence = "the camera does not open. Plug it in again";
  std::string last_words;
  std::optional<std::string> failure;  // It is empty once a picture has come.
  const auto end = [&](const std::string& cause) { failure = failure.value_or(cause); };
  const auto on_line = [&](const std::string& line) {
    const std::optional<from_camera::Message> message = sensor::decode_from_camera(line);
    if (!message && !line.empty()) last_words = line;
    if (!message) return;
    std::visit(Overloaded{[&](from_camera::Opened) { cause_of_silence = sensor::no_pictures; },
                          [&](from_camera::Alive) { end(""); },
                          [&](const from_camera::Failure& failed) { end(failed.cause); },
                          [&](from_camera::Ended) { end("the recording has no usable picture"); },
                          [](const auto&) {}},
               *message);
  };
  const std::unique_ptr<platform::Channel> camera = platform::spawn(
      loop, host::camera_command({source}),
      {on_line, [&](const std::string& how) { end(sensor::camera_ending(how, last_words)); }},
      platform::Errors::with_output);
  camera->write(encode(sensor::to_camera::Message(sensor::to_camera::Next())));
  loop.run_until([&] { return failure.has_value(); }, sensor::CameraSensor::time_to_start);
  if (failure != "") throw InputError(failure.value_or(cause_of_silence));
}

void probe_dgt_board(platform::EventLoop& loop, const std::string& device) {
  std::optional<std::string> failure;  // It is empty once the board has answered.
  const sensor::DgtBoard board(
      loop, platform::SerialPortFinder(loop, device, sensor::DgtBoard::baud_rate),
      {.on_reading = [&](const sensor::Reading&) { failure = ""; },
       .on_blocked = [&] { failure = ""; },
       .on_fault = [&](const std::string& cause) { failure = cause; }});
  loop.run_until([&] { return failure.has_value(); });
  if (failure != "") throw InputError(failure.value_or("interrupted"));
}

}  // namespace ajeeb::cli
