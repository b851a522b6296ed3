#include "bridge/sensor/camera/camera_kind.hpp"

#include <algorithm>
#include <filesystem>
#include <fstream>

#include "bridge/platform/overloaded.hpp"
#include "bridge/platform/paths.hpp"
#include "bridge/sensor/camera/camera_process.hpp"
#include "bridge/sensor/camera/camera_sensor.hpp"
#include "engine/text/words.hpp"

namespace ajeeb::sensor {
namespace {

std::string locate_camera(const std::string& source, const std::string& folder) {
  constexpr int last_camera = 999;
  if (source.empty())
    throw InputError("name a camera by its number, as in camera:0, or a video or a folder");
  const auto number = text::to_integer(source);
  const bool is_number = number && *number >= 0 && *number <= last_camera;
  return is_number ? std::to_string(*number) : platform::path_from(folder, source).string();
}

/// Each camera as `--sensor` names it, followed by its own name.
std::string list_cameras() {
  std::vector<std::string> cameras;
  std::error_code error;
  for (const auto& device : std::filesystem::directory_iterator("/sys/class/video4linux", error)) {
    const std::string node = device.path().filename().string();
    std::string name;
    std::getline(std::ifstream(device.path() / "name"), name);
    if (node.starts_with("video"))
      cameras.push_back("camera:" + node.substr(5) + " (" + name + ')');
  }
  std::ranges::sort(cameras);
  return "Cameras: " + (cameras.empty() ? "none" : text::join(cameras, ", "));
}

/// The check succeeds as soon as a picture arrives, whether or not that shows a board.
std::string check_camera(platform::EventLoop& loop, const std::string& source) {
  std::string cause_of_silence = "the camera does not open. Plug it in again";
  std::optional<std::string> failure;  // An empty string means success.
  const auto end = [&](const std::string& cause) { failure = failure.value_or(cause); };
  const Overloaded handle{[&](from_camera::Opened) { cause_of_silence = no_pictures; },
                          [&](from_camera::Alive) { end(""); },
                          [&](const from_camera::Failure& failed) { end(failed.cause); },
                          [&](from_camera::Ended) { end("the recording has no usable picture"); },
                          [](const auto&) {}};
  const std::unique_ptr<platform::Channel> camera =
      start_camera(camera_program(loop, {source}),
                   [&](const from_camera::Message& message) { std::visit(handle, message); });
  camera->write(encode(to_camera::Message(to_camera::Next())));
  loop.run_until([&] { return failure.has_value(); }, camera_start_time);
  if (failure != "") throw InputError(failure.value_or(cause_of_silence));
  return "the camera sends pictures. Check on the page that they show the board";
}

}  // namespace

const SensorKind camera_kind{.name = "camera",
                             .usage = "camera:SOURCE",
                             .locate = locate_camera,
                             .connect =
                                 [](platform::EventLoop& loop, const std::string& source) {
                                   return Connection{.lines = camera_program(loop, {source})};
                                 },
                             .make = [](const SensorParts& parts) -> std::unique_ptr<BoardSensor> {
                               return std::make_unique<CameraSensor>(parts);
                             },
                             .check = check_camera,
                             .list_devices = list_cameras,
                             .caption = "A dot marks each piece that the camera sees.",
                             .has_corners = true};

}  // namespace ajeeb::sensor
