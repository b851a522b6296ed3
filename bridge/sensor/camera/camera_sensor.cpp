#include "bridge/sensor/camera/camera_sensor.hpp"

#include "bridge/platform/overloaded.hpp"
#include "bridge/sensor/camera/camera_process.hpp"

namespace ajeeb::sensor {
namespace {

using platform::Milliseconds;

constexpr Milliseconds longest_silence{5000};
constexpr Milliseconds restart_period{5000};

}  // namespace

CameraSensor::CameraSensor(const SensorParts& parts)
    : program_(parts.connection.lines),
      listener_(parts.listener),
      timer_(parts.scheduler),
      corners_(parts.corners) {
  timer_.start({}, [this] { start(); });
}

void CameraSensor::start() {
  try {
    channel_ = start_camera(program_,
                            [this](const from_camera::Message& message) { on_message(message); });
  } catch (const std::runtime_error& error) {
    return fail(error.what());
  }
  timer_.start(camera_start_time, [this] { fail("the camera does not start"); });
  if (corners_) send(*corners_);
  if (scene_) send(*scene_);
  send(to_camera::Expect{expected_});
  send(to_camera::Refresh{refresh_number_});
  send(to_camera::Next());
}

void CameraSensor::send(const to_camera::Message& message) {
  if (channel_) channel_->write(encode(message));
}

void CameraSensor::on_message(const from_camera::Message& message) {
  if (!std::holds_alternative<from_camera::Opened>(message))
    timer_.start(longest_silence, [this] { fail("the camera has stopped sending pictures"); });
  std::visit(Overloaded{[&](const from_camera::AtRest& at_rest) { take(at_rest); },
                        [&](from_camera::Blocked) { listener_.on_blocked(); },
                        [&](const from_camera::Fault& fault) {
                          preview_.squares.clear();
                          listener_.on_fault(fault.cause);
                        },
                        [&](const from_camera::Failure& failure) { fail(failure.cause); },
                        [&](from_camera::Ended) {
                          fail("the recording has ended");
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
             message);
}

void CameraSensor::take(const from_camera::AtRest& at_rest) {
  stale_ = stale_ ? stale_->followed_by(at_rest.reading) : at_rest.reading;
  if (at_rest.refresh != refresh_number_) return;
  reading_number_ = at_rest.number;
  preview_.squares = at_rest.reading.symbols();
  listener_.on_reading(*std::exchange(stale_, std::nullopt));
}

void CameraSensor::fail(const std::string& cause) {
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
