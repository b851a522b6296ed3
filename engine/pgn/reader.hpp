#pragma once

#include <map>
#include <optional>
#include <string>

#include "engine/pgn/main_line.hpp"

namespace ajeeb::pgn {

/// A game's tags and main line as they are written. No move has been checked yet.
struct PgnGame {
  std::map<std::string, SourceText> tags;  ///< By name, in lower case.
  MainLine main_line;
  std::string result;  ///< The one after the moves; empty for a star, or none.
  std::optional<SourceText> stray_position;  ///< A FEN in or above the game, but in no tag.
};

/// Reads the games of PGN or PDN one after another. Comments, variations and annotations are passed
/// over.
class PgnReader {
 public:
  static constexpr std::size_t most_tags = 1000;
  static constexpr std::size_t longest_tag = 100'000;
  static constexpr std::size_t longest_word = 1000;
  static constexpr std::size_t deepest_variation = 1000;

  /// `text` has been decoded.
  explicit PgnReader(std::string text);
  PgnReader(const PgnReader&) = delete;
  PgnReader& operator=(const PgnReader&) = delete;

  /// Nothing after the last game. Throws InputError with the line.
  std::optional<PgnGame> next();

 private:
  PgnGame read_game();
  [[nodiscard]] bool begins_again(const PgnGame& game) const;
  [[nodiscard]] std::string_view text_after(std::size_t count) const;
  std::string_view take(std::size_t count);
  /// `main_line` is shown the comments, unless it is null.
  void skip_spaces_and_comments(MainLine* main_line);
  void skip_variation();
  [[nodiscard]] bool is_aside(const MainLine& main_line) const;
  bool skip_stars(const MainLine& main_line);
  bool read_tag(PgnGame& game);
  bool read_setup(PgnGame& game);
  bool read_result(PgnGame& game);
  void read_word(MainLine& main_line);

  std::string text_;
  std::string_view rest_;
  int line_ = 1;
  bool at_line_start_ = true;
  bool in_draughts_ = false;  ///< The tags or moves so far show that this game is in PDN.
};

}  // namespace ajeeb::pgn
