#include "bridge/sensor/camera_sensor.hpp"

#include "bridge/platform/overloaded.hpp"
#include "engine/text/words.hpp"

namespace ajeeb::sensor {
namespace {

using platform::Milliseconds;

constexpr Milliseconds longest_silence{5000};
constexpr Milliseconds restart_period{5000};

}  // namespace

std::string camera_ending(const std::string& how, const std::string& last_words) {
  if (last_words.find("libopencv") != std::string::npos)
    return "a camera needs OpenCV's libraries core, imgproc, imgcodecs and videoio: " +
           text::one_line(last_words);
  return "ajeeb-camera " + how + (last_words.empty() ? "" : " after " + text::quote(last_words));
}

CameraSensor::CameraSensor(platform::Scheduler& scheduler, platform::Opener spawn,
                           const std::optional<Corners>& corners, Listener listener)
    : spawn_(std::move(spawn)),
      listener_(std::move(listener)),
      timer_(scheduler),
      corners_(corners) {
  timer_.start({}, [this] { start(); });
}

void CameraSensor::start() {
  last_words_.clear();
  try {
    channel_ = spawn_({[this](const std::string& line) { on_line(line); },
                       [this](const std::string& how) { lose(camera_ending(how, last_words_)); }});
  } catch (const std::runtime_error& error) {
    return lose(error.what());
  }
  timer_.start(time_to_start, [this] { lose("the camera does not start"); });
  if (corners_) send(*corners_);
  if (scene_) send(*scene_);
  send(to_camera::Expect{expected_});
  send(to_camera::Refresh{refresh_number_});
  send(to_camera::Next());
}

void CameraSensor::send(const to_camera::Message& message) {
  if (channel_) channel_->write(encode(message));
}

void CameraSensor::on_line(const std::string& line) {
  const std::optional<from_camera::Message> message = decode_from_camera(line);
  if (!message) {
    if (!line.empty()) last_words_ = line;
    return;
  }
  if (!std::holds_alternative<from_camera::Opened>(*message))
    timer_.start(longest_silence, [this] { lose("the camera has stopped sending pictures"); });
  std::visit(Overloaded{[&](const from_camera::AtRest& at_rest) { take(at_rest); },
                        [&](from_camera::Blocked) { listener_.on_blocked(); },
                        [&](const from_camera::Fault& fault) {
                          preview_.squares.clear();
                          listener_.on_fault(fault.cause);
                        },
                        [&](const from_camera::Failure& failure) { lose(failure.cause); },
                        [&](from_camera::Ended) {
                          lose("the recording has ended");
                          timer_.cancel();
                        },
                        [&](const from_camera::Picture& picture) {
                          preview_.jpeg = picture.jpeg;
                          preview_.width = picture.width;
                          preview_.height = picture.height;
                          preview_.corners = picture.corners;
                        },
                        [&](const from_camera::Warning& warning) {
                          preview_.warning = warning.text;
                          listener_.on_warning(warning.text);
                        },
                        [](const auto&) {}},
             *message);
}

void CameraSensor::take(const from_camera::AtRest& at_rest) {
  stale_ = stale_ ? stale_->followed_by(at_rest.reading) : at_rest.reading;
  if (at_rest.refresh != refresh_number_) return;
  reading_number_ = at_rest.number;
  preview_.squares = at_rest.reading.symbols();
  listener_.on_reading(*std::exchange(stale_, std::nullopt));
}

void CameraSensor::lose(const std::string& cause) {
  channel_.reset();
  stale_.reset();
  preview_ = {};
  timer_.start(restart_period, [this] { start(); });
  listener_.on_fault(cause);
}

void CameraSensor::refresh() { send(to_camera::Refresh{++refresh_number_}); }

void CameraSensor::relearn(const Layout& layout) {
  send(to_camera::Relearn{layout});
  refresh();
}

void CameraSensor::expect(const std::vector<Layout>& layouts) {
  if (std::exchange(expected_, layouts) != layouts) send(to_camera::Expect{layouts});
}

Preview CameraSensor::preview() {
  send(to_camera::SendPicture());
  return preview_;
}

void CameraSensor::set_corners(const Corners& corners) {
  corners_ = corners;
  preview_.warning.clear();
  send(corners);
}

void CameraSensor::draw(const DrawnScene& scene) {
  if (std::exchange(scene_, scene) != scene) send(scene);
}

}  // namespace ajeeb::sensor
