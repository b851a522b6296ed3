#pragma once

#include "bridge/platform/channel.hpp"
#include "bridge/platform/scheduler.hpp"
#include "bridge/sensor/board_sensor.hpp"
#include "bridge/sensor/camera_messages.hpp"

namespace ajeeb::sensor {

/// A camera, through the program ajeeb-camera. That is started again whenever it ends or hangs.
class CameraSensor : public BoardSensor {
 public:
  /// Until the first picture. OpenCV's libraries take long to load from an SD card.
  static constexpr platform::Milliseconds time_to_start{30'000};

  CameraSensor(platform::Scheduler& scheduler, platform::Opener spawn,
               const std::optional<Corners>& corners, Listener listener);

  void refresh() override;
  void relearn(const Layout& layout) override;
  void expect(const std::vector<Layout>& layouts) override;
  void learn(const Layout& layout) override { send(to_camera::Learn{reading_number_, layout}); }
  [[nodiscard]] bool needs_clear_view() const override { return true; }
  /// Its picture is the one that the call before asked for.
  [[nodiscard]] Preview preview() override;
  void set_corners(const Corners& corners) override;

 protected:
  void draw(const DrawnScene& scene);

 private:
  void start();
  void send(const to_camera::Message& message);
  void on_line(const std::string& line);
  void take(const from_camera::AtRest& at_rest);
  void lose(const std::string& cause);

  platform::Opener spawn_;
  Listener listener_;
  platform::Timer timer_;
  std::unique_ptr<platform::Channel> channel_;
  std::string last_words_;  ///< The latest line that was no message.

  // What it is told again each time that it starts.
  std::optional<Corners> corners_;
  std::vector<Layout> expected_;
  std::optional<DrawnScene> scene_;

  std::int64_t refresh_number_ = 0;
  std::int64_t reading_number_ = 0;
  std::optional<Reading> stale_;  ///< What came after a refresh, from pictures before it.
  Preview preview_;
};

/// Why ajeeb-camera has ended, for a person. `how` is as in "exited with status 127", and
/// `last_words` is its last line that was no message.
[[nodiscard]] std::string camera_ending(const std::string& how, const std::string& last_words);

}  // namespace ajeeb::sensor
