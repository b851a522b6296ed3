#include "bridge/table/pgn_reader.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "bridge/table/game.hpp"
#include "engine/checkers/notation.hpp"
#include "engine/chess/notation.hpp"
#include "engine/text/encoding.hpp"
#include "engine/text/words.hpp"

namespace ajeeb::table {
namespace {

constexpr std::size_t nowhere = std::string_view::npos;
constexpr const char* word_stops = " \t\n\v\f\x1A{}();$[*";

/// The length of `word` at the start of `text`, where spaces may stand around its dash; or 0.
std::size_t padded_length(std::string_view text, std::string_view word) {
  std::size_t at = 0;
  for (const char c : word) {
    if (c == '-' && text.substr(at).starts_with(' ')) ++at;
    if (!text.substr(at++).starts_with(c)) return 0;
    if (c == '-' && text.substr(at).starts_with(' ')) ++at;
  }
  return at;
}

/// What annotators and old books put after a move: a novelty, en passant, check and mate.
bool is_remark(std::string_view word) {
  constexpr std::array remarks = {"N", "TN", "D", "e.p.", "e.p", "ep", "ch", "mate"};
  word = word.substr(0, word.find_last_not_of("+#!?") + 1);
  return word.starts_with('$') || std::find(remarks.begin(), remarks.end(), word) != remarks.end();
}

/// The move in a word such as "12...Nf6"; empty if it is a move number or an annotation.
std::string_view move_in(std::string_view word) {
  if (is_remark(word)) return {};
  const std::size_t digits = std::min(word.find_first_not_of("0123456789"), word.size());
  if (digits == word.size()) return {};
  if (word[digits] == '.') word.remove_prefix(digits);
  while (word.starts_with('.')) word.remove_prefix(1);
  // Signs of evaluation, such as ±, may follow with no space.
  while (!word.empty() && static_cast<unsigned char>(word.back()) >= 0x80) word.remove_suffix(1);

  // "--" is a null move, which has to be refused; other words with no letter or digit are symbols.
  const bool symbol = std::none_of(word.begin(), word.end(), [](char c) {
    return text::is_digit(c) || text::lower(c) != text::upper(c);
  });
  return symbol && word != "--" ? std::string_view() : word;
}

bool looks_like_move(const PgnGame::Text& word) {
  return chess::parse_pattern(chess::without_marks(word.text)) ||
         checkers::squares_in(word.text).size() > 1;
}

/// As in "e8(Q)", which is no variation.
bool begins_with_bracketed_promotion(std::string_view text) {
  return text.size() >= 3 && text[0] == '(' && text[2] == ')' &&
         std::string_view("QRBN").find(text[1]) != nowhere;
}

/// PDN may pad a move, as in "10- 6" or "10 - 6". If the word that ends at `end` goes on so,
/// returns where its next part ends.
std::optional<std::size_t> rest_of_padded_move(std::string_view text, std::size_t end) {
  const auto at = [&](std::size_t index) { return index < text.size() ? text[index] : ' '; };
  const auto is_joint = [](char c) { return c == '-' || c == 'x'; };
  const std::size_t next = text.find_first_not_of(' ', end);
  if (next == nowhere || next == end) return std::nullopt;
  const bool after_joint = end >= 2 && is_joint(at(end - 1)) && text::is_digit(at(next)) &&
                           (text::is_digit(at(end - 2)) || at(end - 2) == ' ');
  const bool before_joint = text::is_digit(at(end - 1)) && is_joint(at(next)) &&
                            text::is_digit(at(text.find_first_not_of(' ', next + 1))) &&
                            text.substr(0, end).find_first_not_of("0123456789.-x ") == nowhere;
  if (!after_joint && !before_joint) return std::nullopt;
  return std::min(text.find_first_of(word_stops, next), text.size());
}

std::string unescape(std::string_view value) {
  std::string plain;
  for (std::size_t i = 0; i < value.size(); ++i) {
    if (value[i] == '\\' && i + 1 < value.size()) ++i;
    plain += value[i];
  }
  return plain;
}

/// The first quote that stands before a bracket, since not every program escapes the others. An
/// escaped one counts only if there is no other, as in "C:\".
std::size_t end_of_value(std::string_view line, std::size_t open) {
  std::size_t escaped_end = nowhere;
  bool escaped = false;
  for (std::size_t at = open + 1; at < line.size(); ++at) {
    if (line[at] == '\n') break;
    if (line[at] == '"' && line.substr(std::min(line.find_first_not_of(" \t", at + 1), line.size()))
                               .starts_with(']')) {
      if (!escaped) return at;
      escaped_end = at;
    }
    escaped = !escaped && line[at] == '\\';
  }
  return escaped_end;
}

}  // namespace

void refuse_line(int line, const std::string& cause) {
  throw InputError(fmt::format("line {}: {}", line, cause));
}

bool is_numbered_move(std::string_view word) {
  return checkers::squares_in(word).size() > 1 && text::is_digit(word.front());
}

PgnReader::PgnReader(std::string text)
    : text_(text::with_plain_typography(std::move(text))), rest_(text_) {}

std::optional<PgnGame> PgnReader::next() {
  while (true) {
    const bool is_first = rest_.size() == text_.size();
    PgnGame game = read_game();
    // A title or a remark between games is none, and must not shift their numbers. If it is all
    // that there is, its first word will be refused.
    if (!game.tags.empty() || std::any_of(game.moves.begin(), game.moves.end(), looks_like_move) ||
        (is_first && rest_.empty() && !game.moves.empty()))
      return game;
    if (rest_.empty()) return std::nullopt;
  }
}

// A game may lack its tags, its result, or its moves.
PgnGame PgnReader::read_game() {
  PgnGame game;
  bool in_moves = false;
  std::string_view previous;
  while (true) {
    if (skip_spaces_and_comments() && !game.moves.empty()) game.moves.back().failed = true;
    if (rest_.empty() || begins_again(game) || read_result()) return game;
    if (rest_.front() == '[') {
      if (in_moves || !read_tag(game)) return game;
    } else if (rest_.front() == '(') {
      skip_variation();
    } else {
      in_moves = true;
      const std::string_view word = read_word();
      note_word(word, std::exchange(previous, word), game);
    }
  }
}

/// Whether a second "1." comes next. It may also stand before Black's move, and after a failure.
bool PgnReader::begins_again(const PgnGame& game) const {
  if (!rest_.starts_with("1.") || game.moves.empty() || game.moves.back().failed) return false;
  if (game.moves.size() == 1 && !at_line_start_) return false;
  return !rest_.substr(std::min(rest_.find_first_not_of(' ', 2), rest_.size())).starts_with('.') &&
         looks_like_move(game.moves.back());
}

void PgnReader::note_word(std::string_view word, std::string_view previous, PgnGame& game) const {
  const auto is_number = [](std::string_view text) {
    return text::to_integer(text) && text::is_digit(text.front());
  };
  if (is_number(word) && is_number(previous))
    refuse_line(line_, text::quote(word) + " follows another bare number; write a move like 11-15");
  const std::string_view move = move_in(word);
  if (move.empty()) return;
  if (game.moves.size() == most_plies) refuse_line(line_, too_long_a_game());
  game.moves.push_back({std::string(move), line_});
}

std::string_view PgnReader::take(std::size_t count) {
  const std::string_view taken = rest_.substr(0, count);
  line_ += static_cast<int>(std::count(taken.begin(), taken.end(), '\n'));
  if (!taken.empty()) at_line_start_ = taken.back() == '\n';
  rest_.remove_prefix(taken.size());
  return taken;
}

bool PgnReader::skip_spaces_and_comments() {
  bool marked = false;
  while (!rest_.empty()) {
    const char first = rest_.front();
    if (first == ';' || (first == '%' && at_line_start_)) {
      take(rest_.find('\n'));
    } else if (first == '{') {
      const std::size_t end = rest_.find('}');
      if (end == nowhere || rest_.substr(0, end).find("\n[Event \"") != nowhere)
        refuse_line(line_, "a comment's { is never closed");
      marked = take(end + 1).find(failure_mark) != nowhere || marked;
    } else if (static_cast<unsigned char>(first) <= ' ') {
      take(1);
    } else {
      break;
    }
  }
  return marked;
}

void PgnReader::skip_variation() {
  const int opened_on = line_;
  std::size_t depth = 0;
  do {
    skip_spaces_and_comments();
    if (rest_.empty() || (at_line_start_ && rest_.front() == '['))
      refuse_line(opened_on, "a variation's ( is never closed");
    if (rest_.front() == '(' && ++depth > deepest_variation)
      refuse_line(line_, fmt::format("variations are nested more than {} deep", deepest_variation));
    if (rest_.front() == ')') --depth;
    take(1);
  } while (depth > 0);
}

/// Returns false, reading nothing, if the tag begins another game.
bool PgnReader::read_tag(PgnGame& game) {
  const std::string_view line = rest_.substr(0, longest_tag);
  const std::size_t open = line.find_first_of("\"\n");
  const std::size_t close =
      open == nowhere || line[open] == '\n' ? nowhere : end_of_value(line, open);
  if (close == nowhere && line.size() == longest_tag && line.find('\n') == nowhere)
    refuse_line(line_, fmt::format("a tag is longer than {} bytes", longest_tag));
  if (close == nowhere)
    refuse_line(line_, text::quote(line.substr(0, line.find('\n'))) +
                           " is not a tag like [Event \"name\"]");
  if (game.tags.size() == most_tags)
    refuse_line(line_, fmt::format("a game has more than {} tags", most_tags));

  const std::string name = text::lower(text::trim(rest_.substr(1, open - 1)));
  if (name == "event" && game.tags.contains(name)) return false;
  game.tags[name] = {unescape(rest_.substr(open + 1, close - open - 1)), line_};
  take(line.find(']', close) + 1);
  return true;
}

bool PgnReader::read_result() {
  for (const char* const result :
       {"1-0", "0-1", "1/2-1/2", "1/2", "2-0", "0-2", "1-1", "1:0", "0:1", "1/2:1/2"}) {
    const std::size_t length = padded_length(rest_, result);
    if (length == 0 ||
        (length < rest_.size() && std::string_view(word_stops).find(rest_[length]) == nowhere))
      continue;
    take(length);
    return true;
  }
  return rest_.starts_with('*') && !take(1).empty();
}

std::string_view PgnReader::read_word() {
  if (rest_.front() == ')' || rest_.front() == '}')
    refuse_line(line_, text::quote(rest_.substr(0, 1)) + " closes nothing");
  std::size_t end = std::min(rest_.find_first_of(word_stops, 1), rest_.size());
  while (const auto more = rest_of_padded_move(rest_.substr(0, longest_word + 1), end)) end = *more;
  if (end > longest_word)
    refuse_line(line_,
                fmt::format("{} is longer than any move", text::quote(rest_.substr(0, end))));
  if (begins_with_bracketed_promotion(rest_.substr(end))) end += 3;
  // A star also marks a forced move of checkers. It is the result if the game goes no further.
  const std::string_view move = move_in(rest_.substr(0, end));
  const bool forced = rest_.substr(end).starts_with('*') &&
                      !rest_.substr(end + 1).starts_with("\n\n") && is_numbered_move(move);
  return take(end + (forced ? 1 : 0));
}

}  // namespace ajeeb::table
