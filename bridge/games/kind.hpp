#pragma once

#include <boost/describe.hpp>
#include <vector>

#include "bridge/games/layout.hpp"

namespace ajeeb::games {

/// A kind of game, such as chess or checkers.
struct Kind {
  std::string name;
  std::string title;
  std::string rule_tag;            ///< The tag of a rule that players can choose, if any.
  std::vector<std::string> rules;  ///< That rule's values. The first is the default.
  bool dealt = false;              ///< Whether a game begins with a secret deal.
  Side first = Side::white;        ///< Moves first, and comes first in a score such as 1-0.
  std::string format = "pgn";      ///< The extension of its files.
  std::string letters = "KQRBNP";  ///< The letters of White's pieces.
  bool guided = false;             ///< Players are shown which pieces can move.
};
BOOST_DESCRIBE_STRUCT(Kind, (),
                      (name, title, rule_tag, rules, dealt, first, format, letters, guided))
[[nodiscard]] const std::vector<Kind>& kinds();
/// Throws InputError if there is no such kind.
[[nodiscard]] const Kind& kind_named(std::string_view name);

}  // namespace ajeeb::games
