#pragma once

#include <boost/describe.hpp>
#include <vector>

#include "bridge/games/layout.hpp"

namespace ajeeb::games {

/// A game that the table plays.
struct Kind {
  std::string name;
  std::string title;
  std::string rule_tag;            ///< Names the rule that players choose, if there is one.
  std::vector<std::string> rules;  ///< Its values; the first is the usual one.
  bool dealt = false;              ///< Whether a game begins with a secret deal.
  Side first = Side::white;        ///< To move, in each numbered move and in a score such as 1-0.
  std::string format = "pgn";      ///< The extension of its files.
  std::string letters = "KQRBNP";  ///< Of White's pieces.
  bool guided = false;             ///< Players are shown which pieces can move.
};
BOOST_DESCRIBE_STRUCT(Kind, (),
                      (name, title, rule_tag, rules, dealt, first, format, letters, guided))
[[nodiscard]] const std::vector<Kind>& kinds();
/// Throws InputError.
[[nodiscard]] const Kind& kind_named(std::string_view name);

}  // namespace ajeeb::games
