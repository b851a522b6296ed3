#pragma once

// What a GUI sends, as types. The bridge reads UCI with these too.

#include <optional>
#include <string>
#include <vector>

#include "engine/checkers/game.hpp"
#include "engine/chess/fen.hpp"
#include "engine/chess/game.hpp"
#include "engine/text/words.hpp"

namespace ajeeb::uci {

enum class Verb : std::uint8_t {
  uci,
  debug,
  isready,
  setoption,
  register_user,
  ucinewgame,
  position,
  go,
  stop,
  ponderhit,
  quit,
  display,
  eval,
  unknown
};

/// The limit is in bytes. A game of 10,000 moves needs a tenth of it.
inline constexpr std::size_t longest_line = std::size_t{1} << 20;
/// Throws InputError for a line over the limit, which its reader may have cut short.
void check_length(std::string_view line);

/// `verb` must not be `unknown`.
[[nodiscard]] std::string_view name_of(Verb verb);
/// Consumes words up to the first command, since UCI says to skip unknown words.
[[nodiscard]] Verb read_verb(text::Words& words);

/// Throws InputError.
[[nodiscard]] chess::Game parse_position(text::Words words, chess::Castling castling);
/// The whole `position` line for a game.
[[nodiscard]] std::string position_command(const chess::Game& game, chess::Castling castling);

// The same two for checkers.
[[nodiscard]] checkers::Game parse_checkers_position(text::Words words);
[[nodiscard]] std::string position_command(const checkers::Game& game);

struct OptionChange {
  std::string name;
  std::string value;

  bool operator==(const OptionChange&) const = default;
};
[[nodiscard]] OptionChange parse_setoption(text::Words words);
[[nodiscard]] std::string setoption_command(const OptionChange& change);
/// The name in an engine's `option` line; empty for any other line.
[[nodiscard]] std::string declared_option(std::string_view line);

/// The words of a `go`. A number that is missing or unreadable is 0, and never "no limit".
struct Go {
  using Number = std::optional<std::int64_t>;

  chess::ByColor<Number> time;
  chess::ByColor<Number> increment;
  Number moves_to_go, depth, nodes, mate, move_time, perft;
  bool infinite = false;
  bool ponder = false;
  bool ends_by_itself = false;  ///< Set by a reader who knows that the engine needs no limit.
  std::vector<std::string> search_moves;
  std::vector<std::string> complaints;

  /// Whether it runs until the GUI ends it.
  [[nodiscard]] bool open_ended() const;
};
[[nodiscard]] Go parse_go(text::Words words);

/// An `info string` line. Words that are UCI keywords get quotes, because some match runners parse
/// them wherever they stand.
[[nodiscard]] std::string info_string(std::string_view message);

}  // namespace ajeeb::uci
