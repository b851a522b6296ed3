#include "bridge/sensor/sensor_kind.hpp"

#include "bridge/platform/paths.hpp"
#include "bridge/platform/serial_port.hpp"

namespace ajeeb::sensor {

std::string locate_serial_port(const std::string& source, const std::string& folder) {
  if (source.empty()) throw InputError("name the board's serial port after a colon");
  return platform::windows_port(source).value_or(platform::path_from(folder, source).string());
}

void await_first_report(const SensorKind& kind, platform::EventLoop& loop,
                        const std::string& source) {
  std::optional<std::string> failure;  // An empty string means success.
  const std::unique_ptr<BoardSensor> sensor =
      kind.make({loop,
                 kind.connect(loop, source),
                 {.on_reading = [&](const Reading&) { failure = ""; },
                  .on_blocked = [&] { failure = ""; },
                  .on_fault = [&](const std::string& cause) { failure = cause; },
                  .on_warning = [](const std::string&) {}}});
  loop.run_until([&] { return failure.has_value(); });
  if (failure != "") throw InputError(failure.value_or("interrupted"));
}

}  // namespace ajeeb::sensor
