#include "bridge/stop/outcome.hpp"

#include "bridge/robot/wording.hpp"
#include "engine/text/words.hpp"

namespace ajeeb::stop {
namespace {

constexpr std::array<std::string_view, 3> outcome_names = {"stopped", "unconfirmed", "no-arm"};

}  // namespace

std::string Outcome::text() const {
  if (kind == Kind::no_arm) return cause;
  if (kind == Kind::stopped)
    return to_text(robot::Notice{robot::Notice::Kind::stopped}) +
           (simulated ? " (The arm is the simulated one.)" : "");
  return std::string(robot::cut_the_power) + " The cause: " + cause +
         (cause.ends_with('?') ? "" : ".");
}

std::string encode(const Outcome& outcome) {
  return std::string(text::name_in(outcome_names, outcome.kind)) +
         (outcome.simulated ? " simulated " : " real ") + text::one_line(outcome.cause) + '\n';
}

Outcome decode_outcome(std::string_view line) {
  text::Words words(line);
  const auto kind = text::find_name<Outcome::Kind>(outcome_names, words.next());
  if (!kind) return {.cause = "Ajeeb gave the unexpected answer " + text::quote(line)};
  const bool simulated = words.next() == "simulated";
  return {*kind, std::string(words.rest()), simulated};
}

}  // namespace ajeeb::stop
