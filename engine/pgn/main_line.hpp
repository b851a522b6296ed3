#pragma once

#include <optional>
#include <string>
#include <vector>

namespace ajeeb::pgn {

/// The longest game that is taken from a file or a GUI. The rules of chess allow no longer.
inline constexpr std::size_t most_plies = 25'000;
/// The refusal of a longer one.
[[nodiscard]] std::string too_long_a_game();

/// A result of PDN.
inline constexpr std::string_view double_forfeit = "0-0";

/// In a comment after a move.
inline constexpr std::string_view failure_mark = "[%failed]";

/// A move or a tag's value, as a file has it.
struct SourceText {
  std::string text;
  int line = 0;
  bool failed = false;  ///< A move that is followed by {[%failed]}.
};

/// Picks the moves of a game out of the words of its main line, from among move numbers and
/// annotations. It knows no rules. What it cannot place it keeps as a move, to be refused later.
class MainLine {
 public:
  /// Throws InputError with the line.
  void add(std::string_view word, int line);
  /// What stands between { and }.
  void add_comment(std::string_view comment, int line);
  void note_doubt(std::string cause, int line);

  [[nodiscard]] const std::vector<SourceText>& moves() const { return moves_; }
  /// The first sign that `moves` are not those that were meant.
  [[nodiscard]] const std::optional<SourceText>& doubt() const { return doubt_; }
  /// A FEN among its words.
  [[nodiscard]] const std::optional<SourceText>& position() const { return position_; }
  /// Whether its words are more than a title or a remark, which may well mention a move.
  [[nodiscard]] bool is_a_game() const;
  /// Whether any of its words looks like a move.
  [[nodiscard]] bool has_begun() const { return has_begun_; }
  /// Whether it has begun, and its last move starts with a digit but is no castling.
  [[nodiscard]] bool seems_of_checkers() const;
  /// Whether `text` begins with the number of its next move.
  [[nodiscard]] bool is_continued_by(std::string_view text) const;

 private:
  enum class Previous : std::uint8_t { other, number, novelty };

  void add_bare_number(std::string_view digits, Previous previous, int line);
  void add_dotted_number(std::string_view digits, int line);
  void add_number(std::string_view digits, int line);
  void add_move(std::string move, int line);
  [[nodiscard]] std::string next_number() const;

  std::vector<SourceText> moves_;
  std::optional<SourceText> doubt_;
  std::optional<SourceText> position_;
  Previous previous_ = Previous::other;
  std::string piece_;  ///< A letter that a space has parted from the rest of its move.
  std::optional<std::size_t> highest_number_;
  std::size_t moves_before_number_ = 0;
  bool has_dotted_number_ = false;
  bool has_begun_ = false;
  bool has_move_one_ = false;
};

/// Whether `word` is a legal first move of chess or checkers.
[[nodiscard]] bool opens_a_game(std::string_view word);
[[nodiscard]] bool looks_like_move(std::string_view word);
/// Whether it passes the turn, as programs let an analyst do.
[[nodiscard]] bool is_null_move(std::string_view word);

/// Throws InputError.
[[noreturn]] void refuse_line(int line, const std::string& cause);

}  // namespace ajeeb::pgn
