#include "bridge/host/request.hpp"

#include "engine/text/errors.hpp"
#include "engine/text/words.hpp"

namespace ajeeb::host {

ArmCommand parse_arm_command(std::string_view words) {
  text::Words rest(words);
  const std::string_view typed = rest.next();
  const std::string name = text::lower(typed);
  if (name == "sync") {
    if (text::same_ignoring_case(rest.rest(), "slots")) return {SyncSlots()};
    return {Sync{std::string(rest.next())}};
  }
  if (name == "move") {
    if (rest.done()) throw UsageError("arm move needs a move");
    return {AddMove{std::string(rest.rest())}};
  }
  if (name == "test") {
    if (const auto square = chess::parse_square(rest.rest())) return {TestSquare{*square}};
    throw UsageError("arm test needs a square, such as e4" +
                     (rest.done() ? "" : ", not " + text::quote(rest.rest())));
  }

  const std::map<std::string, ArmCommand> bare = {
      {"stop", {Stop()}}, {"resume", {Resume()}}, {"park", {Park()}}, {"reset", {Reset()}}};
  if (!bare.contains(name))
    throw UsageError("arm takes stop, resume, park, reset, move, sync or test" +
                     (name.empty() ? "" : ", not " + text::quote(typed)));
  if (!rest.done())
    throw UsageError("arm " + std::string(typed) + " takes nothing more, not " +
                     text::quote(rest.rest()));
  return bare.at(name);
}

}  // namespace ajeeb::host
