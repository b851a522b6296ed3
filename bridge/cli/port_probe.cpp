#include "bridge/cli/port_probe.hpp"

#include "bridge/platform/lines.hpp"
#include "bridge/platform/serial_port.hpp"
#include "bridge/robot/servo/link.hpp"

namespace ajeeb::cli {

PortProbe probe_port(platform::EventLoop& loop, const std::string& device) {
  using Controller = PortProbe::Controller;
  constexpr platform::Milliseconds time_to_reply{700};
  PortProbe probe;
  bool answered = false;
  const auto on_line = [&](const std::string& line) {
    if (robot::parse_report(line))
      probe.controller = std::max(probe.controller, Controller::older_firmware);
    if (robot::parse_pulses(line)) probe.controller = Controller::firmware;
    if (robot::grbl::parse_report(line)) probe.controller = Controller::grbl;
    robot::grbl::add_setting(probe.settings, line);
    answered = answered || line == "ok" || probe.controller == Controller::firmware;
  };
  const std::unique_ptr<platform::Channel> port =
      platform::open_in_lines(platform::SerialPortFinder(loop, device, firmware::baud_rate),
                              {on_line, [](const std::string&) {}});

  // Both answer this byte. A Mega's boot loader ends only in silence.
  for (const platform::Milliseconds wait :
       {time_to_reply, robot::silence_for_boot_loader, time_to_reply}) {
    port->write(std::string{firmware::query_byte});
    if (loop.run_until([&] { return probe.controller != Controller::none; }, wait)) break;
  }
  if (probe.controller == Controller::none) return probe;
  port->write(probe.controller == Controller::grbl ? "$$\n"
                                                   : std::string{firmware::pulses_byte, '\n'});
  loop.run_until([&] { return answered; }, time_to_reply);
  return probe;
}

}  // namespace ajeeb::cli
