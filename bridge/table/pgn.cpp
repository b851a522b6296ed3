#include "bridge/table/pgn.hpp"

#include <algorithm>
#include <utility>

#include "bridge/table/checkers_game.hpp"
#include "bridge/table/hidden_game.hpp"
#include "engine/checkers/notation.hpp"
#include "engine/chess/fen.hpp"
#include "engine/text/errors.hpp"
#include "engine/text/words.hpp"

namespace ajeeb::table {
namespace {

constexpr std::size_t nowhere = std::string_view::npos;
constexpr std::size_t longest_tag = 100'000;

[[noreturn]] void fail(int line, const std::string& cause) {
  throw InputError("line " + std::to_string(line) + ": " + cause);
}

bool is_result(std::string_view word) {
  constexpr std::array results = {"1-0", "0-1", "1/2-1/2", "1/2", "½-½", "*", "2-0", "0-2", "1-1"};
  return std::find(results.begin(), results.end(), word) != results.end();
}

/// The move in a word such as "12...Nf6"; empty if it is a move number or an annotation.
std::string_view move_in(std::string_view word) {
  if (word.starts_with('$') || word == "e.p." || word == "ep") return {};
  const std::size_t digits = std::min(word.find_first_not_of("0123456789"), word.size());
  if (digits == word.size()) return {};
  if (word[digits] == '.' || word.substr(digits).starts_with("…")) word.remove_prefix(digits);
  while (word.starts_with('.') || word.starts_with("…")) word.remove_prefix(word[0] == '.' ? 1 : 3);

  // "--" is a null move, which has to be refused; other words with no letter or digit are symbols.
  const bool symbol = std::none_of(word.begin(), word.end(), [](char c) {
    return text::is_digit(c) || text::lower(c) != text::upper(c);
  });
  return symbol && word != "--" ? std::string_view() : word;
}

constexpr const char* word_stops = " \t\n{}();$[*";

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
    if (line[at] == '"' && text::trim(line.substr(at + 1)).starts_with(']')) {
      if (!escaped) return at;
      escaped_end = at;
    }
    escaped = !escaped && line[at] == '\\';
  }
  return escaped_end;
}

PgnGame::Text tag_of(const PgnGame& pgn, std::string_view name) {
  const auto tag = pgn.tags.find(text::lower(name));
  return tag == pgn.tags.end() ? PgnGame::Text() : tag->second;
}

struct Variant {
  std::string kind = "chess";
  chess::Castling castling = chess::Castling::orthodox;
};

/// PDN often has no tag to say so, but no move of chess is made of numbers.
bool is_of_checkers(const PgnGame& pgn) {
  if (const PgnGame::Text type = tag_of(pgn, "GameType"); !type.text.empty()) {
    if (text::trim(text::split(type.text, ',').front()) == CheckersGame::game_type) return true;
    if (type.text != "0")
      fail(type.line,
           "the game type " + text::quote(type.text) + " is not played here; checkers is 21");
  }
  const std::string first = pgn.moves.empty() ? "" : pgn.moves.front().text;
  return checkers::looks_like_fen(tag_of(pgn, "FEN").text) ||
         (checkers::squares_in(first).size() > 1 && text::is_digit(first.front()));
}

Variant variant_of(const PgnGame& pgn, std::string_view format) {
  if (is_of_checkers(pgn) || format == "pdn") return {"checkers"};
  const PgnGame::Text tag = tag_of(pgn, "Variant");
  const std::string variant = text::lower(tag.text);
  if (variant.starts_with("hidden")) return {"hidden"};
  if (variant.find("960") != nowhere || variant.starts_with("fischer"))
    return {.castling = chess::Castling::chess960};
  constexpr std::array orthodox = {"", "standard", "normal", "chess", "from position"};
  if (std::find(orthodox.begin(), orthodox.end(), variant) == orthodox.end())
    fail(tag.line, "the variant " + text::quote(tag.text) + " is not played here");
  return {};
}

}  // namespace

std::optional<PgnGame> PgnReader::next() {
  PgnGame game;
  bool in_moves = false;
  std::string_view previous;
  while (true) {
    if (skip_spaces_and_comments() && !game.moves.empty()) game.moves.back().failed = true;
    if (rest_.empty()) break;
    if (rest_.front() == '[') {
      // A game may lack its result, or its moves too.
      if (in_moves || !read_tag(game)) break;
    } else if (rest_.front() == '(') {
      skip_variation();
    } else {
      in_moves = true;
      const std::string_view word = read_word();
      if (is_result(word)) return game;
      note_word(word, std::exchange(previous, word), game);
    }
  }
  if (game.tags.empty() && game.moves.empty()) return rest_.empty() ? std::nullopt : next();
  return game;
}

void PgnReader::note_word(std::string_view word, std::string_view previous, PgnGame& game) const {
  const auto is_number = [](std::string_view text) {
    return text::to_integer(text) && text::is_digit(text.front());
  };
  if (is_number(word) && is_number(previous))
    fail(line_, text::quote(word) + " follows another bare number; write a move like 11-15");
  if (const auto move = move_in(word); !move.empty())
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
      if (end == nowhere) fail(line_, "a comment's { is never closed");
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
      fail(opened_on, "a variation's ( is never closed");
    if (rest_.front() == '(') ++depth;
    if (rest_.front() == ')') --depth;
    take(1);
  } while (depth > 0);
}

/// Returns false, reading nothing, if the tag begins another game.
bool PgnReader::read_tag(PgnGame& game) {
  const std::string_view line =
      rest_.substr(0, std::min(rest_.substr(0, longest_tag).find('\n'), longest_tag));
  const std::size_t open = line.find('"');
  const std::size_t close = open == nowhere ? nowhere : end_of_value(line, open);
  if (close == nowhere) fail(line_, text::quote(line) + " is not a tag like [Event \"name\"]");

  const std::string name = text::lower(text::trim(rest_.substr(1, open - 1)));
  if (name == "event" && game.tags.contains(name)) return false;
  game.tags[name] = {unescape(rest_.substr(open + 1, close - open - 1)), line_};
  take(line.find(']', close) + 1);
  return true;
}

std::string_view PgnReader::read_word() {
  if (rest_.front() == ')' || rest_.front() == '}')
    fail(line_, text::quote(rest_.substr(0, 1)) + " closes nothing");
  std::size_t end = std::min(rest_.find_first_of(word_stops, 1), rest_.size());
  while (const auto more = rest_of_padded_move(rest_, end)) end = *more;
  // A star also marks a forced move of checkers. It is the result if the game goes no further.
  const std::string_view move = move_in(rest_.substr(0, end));
  const bool forced = rest_.substr(end).starts_with('*') &&
                      !rest_.substr(end + 1).starts_with("\n\n") &&
                      checkers::squares_in(move).size() > 1 && text::is_digit(move.front());
  return take(end + (forced ? 1 : 0));
}

std::unique_ptr<Game> to_game(const PgnGame& pgn, std::string_view format) {
  const Variant variant = variant_of(pgn, format);
  int line = 0;
  try {
    GameRecord record{variant.kind};
    if (const PgnGame::Text fen = tag_of(pgn, "FEN"); !fen.text.empty()) {
      line = fen.line;
      record.start = variant.castling == chess::Castling::orthodox
                         ? fen.text
                         : chess::to_fen(chess::parse_fen(fen.text, variant.castling));
    }
    std::unique_ptr<Game> game = make_game(record);
    for (const char* const name : HiddenGame::tag_names) {
      const PgnGame::Text tag = tag_of(pgn, name);
      if (tag.text.empty()) continue;
      line = tag.line;
      record.tags[name] = tag.text;
      game = make_game(record);  // One at a time, so that an error has its line.
    }
    for (const PgnGame::Text& move : pgn.moves) {
      line = move.line;
      if (variant.kind == "checkers" && move.text == "0-0") break;  // Both have forfeited.
      game->restore(move.text, move.failed);
    }
    return game;
  } catch (const InputError& error) {
    fail(line, error.what());
  }
}

}  // namespace ajeeb::table
