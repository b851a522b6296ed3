#include "bridge/games/kind.hpp"

#include "bridge/games/hidden_game.hpp"
#include "engine/text/words.hpp"

namespace ajeeb::games {

const std::vector<Kind>& kinds() {
  static const std::vector<Kind> all = {
      {"chess", "Chess"},
      {"hidden",
       "Hidden-value chess",
       HiddenGame::rule_tag,
       {hidden::failed_capture_names.begin(), hidden::failed_capture_names.end()},
       true},
      {.name = "checkers",
       .title = "Checkers",
       .first = Side::black,
       .format = "pdn",
       .letters = "MD",
       .guided = true}};
  return all;
}

const Kind& kind_named(std::string_view name) {
  for (const Kind& kind : kinds()) {
    if (kind.name == name) return kind;
  }
  throw InputError("there is no game " + text::quote(name));
}

}  // namespace ajeeb::games
