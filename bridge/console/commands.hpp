#pragma once

// The console's grammar.

#include "bridge/session/scene.hpp"
#include "bridge/stop/button.hpp"

namespace ajeeb::console {

/// The first word of `line` in lower case, with a synonym such as `exit` replaced by the command's
/// own name. If the console has no such command, the line may be a move.
[[nodiscard]] std::string command_in(std::string_view line);

/// Whether the line is `arm stop` or `arm resume`.
[[nodiscard]] stop::Button::Line classify(const std::string& line);

/// Parses the optional side after `resign`. Throws InputError.
[[nodiscard]] std::optional<games::Side> parse_resigning_side(std::string_view typed);

extern const std::string_view help;

/// The word that selects this opponent in the `new` command.
[[nodiscard]] std::string word_for(const session::OpponentChoice& opponent);

/// Parses the words after `new`, which may come in any order: a game, its rule, a side, an
/// opponent, a level, a clock, and whether to warn of blunders. Throws InputError.
[[nodiscard]] session::GameOptions parse_game_options(
    text::Words words, const std::vector<session::OpponentChoice>& opponents);

/// Parses a file name as a shell would: it may be in quotes, and may begin with "~/".
[[nodiscard]] std::string parse_file_name(std::string_view typed);

struct GameInFile {
  std::string file;
  std::optional<int> index;
};
/// Parses the words after `load`. Throws InputError.
[[nodiscard]] GameInFile parse_game_in_file(std::string_view typed);

}  // namespace ajeeb::console
