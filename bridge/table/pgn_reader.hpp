#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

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
  std::string_view take(std::size_t count);
  /// Returns whether a comment marks a failure.
  bool skip_spaces_and_comments();
  void skip_variation();
  bool read_tag(PgnGame& game);
  bool read_result();
  std::string_view read_word();
  void note_word(std::string_view word, std::string_view previous, PgnGame& game) const;

  std::string text_;
  std::string_view rest_;
  int line_ = 1;
  bool at_line_start_ = true;
};

/// Throws InputError.
[[noreturn]] void refuse_line(int line, const std::string& cause);

/// No move of chess is made of numbers.
[[nodiscard]] bool is_numbered_move(std::string_view word);

}  // namespace ajeeb::table
