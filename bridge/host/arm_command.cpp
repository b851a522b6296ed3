#include "bridge/host/arm_command.hpp"

#include "engine/chess/types.hpp"
#include "engine/text/errors.hpp"
#include "engine/text/words.hpp"

namespace ajeeb::host {

Request parse_arm_command(std::string_view words) {
  constexpr std::array<std::pair<std::string_view, Verb>, 7> verbs = {{{"stop", Verb::stop},
                                                                       {"resume", Verb::resume},
                                                                       {"park", Verb::park},
                                                                       {"reset", Verb::reset},
                                                                       {"move", Verb::move},
                                                                       {"sync", Verb::sync},
                                                                       {"test", Verb::test}}};
  text::Words rest(words);
  const std::string_view name = rest.next();
  for (const auto& [known, verb] : verbs) {
    if (!text::same_ignoring_case(name, known)) continue;
    if (verb == Verb::move && rest.done()) throw UsageError("arm move needs a move");
    if (verb == Verb::test && !chess::parse_square(rest.rest()))
      throw UsageError("arm test needs a square, such as e4" +
                       (rest.done() ? "" : ", not " + text::quote(rest.rest())));
    if (verb != Verb::move && verb != Verb::sync && verb != Verb::test && !rest.done()) {
      throw UsageError("arm " + std::string(name) + " takes nothing more, not " +
                       text::quote(rest.rest()));
    }
    return {verb, std::string(rest.rest())};
  }
  throw UsageError("arm takes stop, resume, park, reset, move, sync or test" +
                   (name.empty() ? "" : ", not " + text::quote(name)));
}

}  // namespace ajeeb::host
