#pragma once

#include <map>
#include <optional>

#include "bridge/table/game.hpp"

namespace ajeeb::table {

/// In a comment after a move.
inline constexpr std::string_view failure_mark = "[%failed]";

/// A game's tags and main line as they are written. No move has been checked yet.
struct PgnGame {
  struct Text {
    std::string text;
    int line = 0;
    bool failed = false;  ///< A move that is followed by {[%failed]}.
  };

  std::map<std::string, Text> tags;  ///< By name, in lower case.
  std::vector<Text> moves;
};

/// Reads games one after another from decoded text, which must outlive it. Comments, variations and
/// annotations are passed over.
class PgnReader {
 public:
  explicit PgnReader(std::string_view text) : rest_(text) {}

  /// Nothing after the last game. Throws InputError with the line.
  std::optional<PgnGame> next();

 private:
  std::string_view take(std::size_t count);
  /// Returns whether a comment marks a failure.
  bool skip_spaces_and_comments();
  void skip_variation();
  bool read_tag(PgnGame& game);
  std::string_view read_word();
  void note_word(std::string_view word, std::string_view previous, PgnGame& game) const;

  std::string_view rest_;
  int line_ = 1;
  bool at_line_start_ = true;
};

/// Plays the moves through. `format` is the extension of the file, if there is one. Throws
/// InputError with the line.
[[nodiscard]] std::unique_ptr<Game> to_game(const PgnGame& pgn, std::string_view format = "");

}  // namespace ajeeb::table
