#include "tests/end_to_end/virtual_uno.hpp"

#include <simavr/avr_ioport.h>
#include <simavr/avr_uart.h>
#include <simavr/sim_avr.h>
#include <simavr/sim_elf.h>
#include <sys/inotify.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <utility>

namespace ajeeb::test {
namespace {

constexpr std::uint32_t cycles_a_second = 16'000'000;
constexpr double cycles_a_microsecond = 16;
constexpr std::uint64_t cycles_a_millisecond = cycles_a_second / 1000;

avr_irq_t* serial_line(avr_t* avr, int direction) {
  return avr_io_getirq(avr, AVR_IOCTL_UART_GETIRQ('0'), direction);
}

avr_irq_t* pin_line(avr_t* avr, char port, int bit) {
  return avr_io_getirq(avr, static_cast<std::uint32_t>(AVR_IOCTL_IOPORT_GETIRQ(port)), bit);
}

/// S0 to S3 of the multiplexers: D3, D4, D7 and D8.
constexpr std::array<std::pair<char, int>, 4> address_pins = {
    {{'D', 3}, {'D', 4}, {'D', 7}, {'B', 0}}};

}  // namespace

VirtualUno::VirtualUno(const std::string& image, OnPulse on_pulse)
    : on_pulse_(std::move(on_pulse)), avr_(avr_make_mcu_by_name("atmega328p")) {
  elf_firmware_t firmware{};
  if (elf_read_firmware(image.c_str(), &firmware) != 0)
    throw std::runtime_error("cannot load " + image);
  firmware.frequency = cycles_a_second;
  avr_init(avr_);
  avr_load_firmware(avr_, &firmware);
  std::uint32_t flags = 0;  // It would echo the port, and sleep whenever the firmware polls it.
  avr_ioctl(avr_, AVR_IOCTL_UART_SET_FLAGS('0'), &flags);

  avr_irq_register_notify(
      serial_line(avr_, UART_IRQ_OUTPUT),
      [](avr_irq_t*, std::uint32_t value, void* self) {
        const VirtualUno& uno = *static_cast<VirtualUno*>(self);
        uno.cable().send(uno.noise(static_cast<char>(value)));
      },
      this);
  watch('B', 1, 9);
  watch('B', 2, 10);
  watch('D', 5, 5);
  watch('D', 6, 6);
  watch('B', 3, 11);
  watch('B', 4, 12);
  watch('B', 5, 13);
  start();
}

VirtualUno::~VirtualUno() {
  finish();
  avr_terminate(avr_);
  close(openings_);
}

void VirtualUno::reset_when_opened() {
  const auto paused = pause();
  openings_ = inotify_init1(IN_NONBLOCK | IN_CLOEXEC);
  if (inotify_add_watch(openings_, port().c_str(), IN_OPEN) < 0)
    throw std::runtime_error("cannot watch " + port());
}

void VirtualUno::reset() {
  const auto paused = pause();
  begin_boot();
}

void VirtualUno::begin_boot() {
  constexpr int boot_milliseconds = 1000;
  for (Pin& pin : pins_) pin.rose_at = 0;
  avr_reset(avr_);
  // simavr clears the input register, and restores the button's pin only if its level changes.
  for (const std::uint32_t level : {0U, 1U}) avr_raise_irq(pin_line(avr_, 'D', 2), level);
  boot_milliseconds_left_ = boot_milliseconds;
  cable().send("\xF0\xFF\x14\x10 0 NOW\r\n\x80");
}

bool VirtualUno::is_high(int number) const {
  return std::ranges::find(pins_, number, &Pin::number)->rose_at != 0;
}

void VirtualUno::set_button(bool pressed) {
  const auto paused = pause();
  // Otherwise simavr lets the pull-up win at the next write to the port.
  avr_ioport_external_t drive{
      .name = 'D', .mask = 1 << 2, .value = static_cast<std::uint8_t>(pressed ? 0 : 1 << 2)};
  avr_ioctl(avr_, AVR_IOCTL_IOPORT_SET_EXTERNAL('D'), &drive);
  avr_raise_irq(pin_line(avr_, 'D', 2), pressed ? 0 : 1);
}

void VirtualUno::connect_switches(std::function<bool(const std::string&)> is_closed) {
  is_closed_ = std::move(is_closed);
  for (const auto& [port, bit] : address_pins) {
    avr_irq_register_notify(
        pin_line(avr_, port, bit),
        [](avr_irq_t* line, std::uint32_t level, void* self) {
          line->value = level;  // simavr stores it only after the callbacks.
          static_cast<VirtualUno*>(self)->drive_signals();
        },
        this);
  }
  drive_signals();
}

// A0 has ranks 1 and 2, and so on. A closed switch joins its signal to ground.
void VirtualUno::drive_signals() {
  int channel = 0;
  int weight = 1;
  for (const auto& [port, bit] : address_pins) {
    if ((pin_line(avr_, port, bit)->value & 1) != 0) channel += weight;
    weight *= 2;
  }
  std::uint8_t levels = 0;
  for (int signal = 0; signal < 4; ++signal) {
    const bool is_low = is_closed_(
        {static_cast<char>('a' + channel % 8), static_cast<char>('1' + 2 * signal + channel / 8)});
    if (!is_low) levels |= static_cast<std::uint8_t>(1 << signal);
    avr_raise_irq(pin_line(avr_, 'C', signal), is_low ? 0 : 1);
  }
  avr_ioport_external_t drive{.name = 'C', .mask = 0x0F, .value = levels};
  avr_ioctl(avr_, AVR_IOCTL_IOPORT_SET_EXTERNAL('C'), &drive);
}

void VirtualUno::watch(char port, int bit, int number) {
  avr_irq_register_notify(
      pin_line(avr_, port, bit),
      [](avr_irq_t*, std::uint32_t level, void* watched) {
        Pin& pin = *static_cast<Pin*>(watched);
        const std::uint64_t now = pin.uno->avr_->cycle;
        if (level != 0) {
          if (pin.rose_at == 0) pin.rose_at = now;
        } else if (pin.rose_at != 0) {
          pin.uno->on_pulse_(pin.number, static_cast<double>(now - std::exchange(pin.rose_at, 0)) /
                                             cycles_a_microsecond);
        }
      },
      &pins_.emplace_back(Pin{this, number}));
}

void VirtualUno::run_a_millisecond(const std::string& received) {
  if (inotify_event event{}; openings_ >= 0 && read(openings_, &event, sizeof event) > 0)
    begin_boot();
  if (boot_milliseconds_left_ > 0) {
    --boot_milliseconds_left_;
    return std::this_thread::sleep_for(std::chrono::milliseconds(1));
  }
  for (const char sent : received) {
    for (const char byte : noise(sent))
      avr_raise_irq(serial_line(avr_, UART_IRQ_INPUT), static_cast<unsigned char>(byte));
  }
  for (const std::uint64_t end = avr_->cycle + cycles_a_millisecond; avr_->cycle < end;) {
    if (avr_run(avr_) == cpu_Crashed) std::abort();
  }
}

}  // namespace ajeeb::test
