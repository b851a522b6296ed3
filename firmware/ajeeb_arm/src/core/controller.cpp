#include "controller.h"

namespace ajeeb {
namespace firmware {

void Controller::announce() { send_status(0, "NOW"); }

void Controller::receive(char byte) {
  if (byte == stop_byte) return stop();
  if (byte == query_byte) return announce();
  if (byte == board_byte) return send_switches();
  if (byte == pulses_byte) return send_pulses();
  switch (reader_.take(byte)) {
    case LineReader::Result::line: return answer_line();
    case LineReader::Result::garbled: return refuse(0, Verdict::garbled);
    case LineReader::Result::pending: return;
  }
}

void Controller::stop() {
  arm_.stop();
  announce_change();
}

void Controller::advance_frame() {
  arm_.advance_frame();
  announce_change();
}

// Even if the switches chatter, this sends at most one line a frame, a fifth of the port's
// capacity.
void Controller::take_switches(const Switches& scan) {
  if (switches_.take(scan)) send_switches();
}

void Controller::send_switches() {
  wants_switches_ = true;
  if (!switches_.known()) return;
  LineWriter line(0);
  line.word(board_report);
  for (const uint8_t rank : switches_.steady().ranks) line.number(rank);
  send_(context_, line.finish());
}

void Controller::send_pulses() {
  LineWriter line(0);
  line.word(pulses_report);
  for (const uint16_t pulse : arm_.pulses().of) line.number(pulse);
  send_(context_, line.finish());
}

void Controller::answer_line() {
  const Request request = parse_request(reader_.body());
  if (request.sequence == 0) return refuse(0, Verdict::garbled);
  if (request.sequence != last_sequence_ || reader_.checksum() != last_checksum_) {
    last_sequence_ = request.sequence;
    last_checksum_ = reader_.checksum();
    last_verdict_ = execute(request);
  }

  if (last_verdict_ != Verdict::ok) return refuse(request.sequence, last_verdict_);
  if (request.verb != Verb::hello) return send_status(request.sequence, "OK");
  send_(context_, LineWriter(request.sequence)
                      .word("OK")
                      .word(firmware_name)
                      .number(protocol_version)
                      .finish());
}

Verdict Controller::execute(const Request& request) {
  if (request.verb == Verb::unknown) return Verdict::unknown;
  if (!request.arguments_valid) return Verdict::arguments;
  const auto at = [&](uint8_t index) { return request.short_argument(index); };
  switch (request.verb) {
    case Verb::joint: return arm_.set_joint(at(0), {at(1), at(2), at(3), at(4), at(5), false});
    case Verb::grip: return arm_.set_grip(at(0));
    case Verb::wake: return arm_.wake(request.arguments[0]);
    case Verb::carry: return arm_.carry(at(0), {at(1), at(2), at(3)}, {at(4), at(5), at(6)});
    case Verb::park: return arm_.park();
    case Verb::visit: return arm_.visit({at(0), at(1), at(2)});
    case Verb::jog: return arm_.jog({at(0), at(1), at(2)}, at(3));
    case Verb::pins:
      return arm_.set_pins({{at(0), at(1), at(2), at(3), at(4), at(5), at(6)}}, at(7));
    case Verb::point: return arm_.set_point(at(0), {{at(1), at(2), at(3), 0, at(4), at(5), at(6)}});
    case Verb::route: return arm_.route(at(0), at(1), at(2), at(3));
    case Verb::move: return arm_.move(at(0), at(1));
    case Verb::cancel: return arm_.cancel();
    case Verb::stop: arm_.stop(); break;
    case Verb::resume: arm_.resume(); break;
    default: break;
  }
  return Verdict::ok;
}

void Controller::refuse(uint16_t sequence, Verdict verdict) {
  send_(context_, LineWriter(sequence).word("ERR").word(name_of(verdict)).finish());
}

void Controller::send_status(uint16_t sequence, const char* kind) {
  reported_ = arm_.status();
  LineWriter line(sequence);
  line.word(kind).word(name_of(reported_.state)).number(reported_.identity);
  line.number(reported_.transfer).word(name_of(reported_.phase));
  send_(context_, line.finish());
}

void Controller::announce_change() {
  const Status now = arm_.status();
  if (now.state != reported_.state || now.phase != reported_.phase) announce();
}

}  // namespace firmware
}  // namespace ajeeb
