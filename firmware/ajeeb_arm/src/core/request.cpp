#include "request.h"

#include <string.h>

namespace ajeeb {
namespace firmware {
namespace {

struct Form {
  const char* name;
  uint8_t arguments;
};

const Form forms[] = {{"HELLO", 0},  {"STATUS", 0}, {"JOINT", 6}, {"GRIP", 1},
                      {"WAKE", 1},   {"CARRY", 7},  {"PARK", 0},  {"STOP", 0},
                      {"RESUME", 0}, {"CANCEL", 0}, {"VISIT", 3}, {"JOG", 4},
                      {"PINS", 8},   {"POINT", 7},  {"ROUTE", 4}, {"MOVE", 2}};

const uint32_t largest_short = 0xFFFF;
const uint32_t largest_long = 0xFFFFFFFF;

bool read_number(const char*& text, uint32_t largest, uint32_t& value) {
  const char* const first = text;
  for (value = 0; *text >= '0' && *text <= '9'; ++text) {
    const auto digit = static_cast<uint32_t>(*text - '0');
    if (value > (largest - digit) / 10) return false;
    value = value * 10 + digit;
  }
  return text != first;
}

bool read_space(const char*& text) {
  if (*text != ' ') return false;
  ++text;
  return true;
}

Verb read_verb(const char*& text) {
  for (const Form& form : forms) {
    const size_t length = strlen(form.name);
    if (strncmp(text, form.name, length) == 0 && (text[length] == ' ' || text[length] == '\0')) {
      text += length;
      return static_cast<Verb>(&form - forms);
    }
  }
  return Verb::unknown;
}

}  // namespace

const char* name_of(Verb verb) { return forms[static_cast<uint8_t>(verb)].name; }

Request parse_request(const char* body) {
  Request request = {0, Verb::unknown, false, {}};
  uint32_t sequence = 0;
  if (!read_number(body, largest_short, sequence) || !read_space(body)) return request;
  request.sequence = static_cast<uint16_t>(sequence);
  request.verb = read_verb(body);
  if (request.verb == Verb::unknown) return request;

  const uint32_t largest = request.verb == Verb::wake ? largest_long : largest_short;
  for (uint8_t i = 0; i < forms[static_cast<uint8_t>(request.verb)].arguments; ++i) {
    if (!read_space(body) || !read_number(body, largest, request.arguments[i])) return request;
  }
  request.arguments_valid = *body == '\0';
  return request;
}

}  // namespace firmware
}  // namespace ajeeb
