#include "engine/pgn/reader.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

#include "engine/checkers/notation.hpp"
#include "engine/text/encoding.hpp"
#include "engine/text/errors.hpp"
#include "engine/text/words.hpp"

namespace ajeeb::pgn {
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

/// In PDN, white space may stand inside a move, and none need follow it. If `text` begins with a
/// move of numbered squares, perhaps after its number, returns where it and its marks end; or 0.
std::size_t end_of_draughts_move(std::string_view text) {
  constexpr int most_hops = 20;
  const auto past = [&](const char* set, std::size_t at) {
    return std::min(text.find_first_not_of(set, at), text.size());
  };
  const auto past_square = [&](std::size_t at) {
    const std::size_t end = past("0123456789", at);
    return end > at && end <= at + 2 ? end : 0;
  };
  const std::size_t digits = past("0123456789", 0);
  const std::size_t first = past_square(past(".", digits) > digits ? past(".", digits) : 0);
  std::size_t end = first;
  for (int move_entry = 0; end > 0; ++move_entry) {
    const std::size_t joint = past(" \t\n", end);
    const std::size_t next =
        joint == past("-x:", joint) ? 0 : past_square(past(" \t\n", joint + 1));
    if (next == 0) break;
    // A second dash may be a bullet, and "1: 5" is likelier to be of a title.
    if (move_entry == most_hops || (move_entry > 0 && text[joint] == '-') ||
        text.substr(end, 2) == ": ")
      return 0;
    end = next;
  }
  if (end == first) return 0;
  const std::size_t marked = past("!?", end);
  const std::string_view after = text.substr(marked);
  const bool is_parted = marked > end || after.empty() || after.starts_with("/FEN") ||
                         after.starts_with("...") || after.starts_with('%') ||
                         std::string_view(word_stops).find(after.front()) != nowhere;
  return is_parted ? marked : 0;
}

/// Past `PgnReader::longest_word`, it may stop short.
std::size_t end_of_word(std::string_view text) {
  if (const std::size_t end = end_of_draughts_move(text.substr(0, PgnReader::longest_word)))
    return end;
  std::size_t end = std::min(text.find_first_of(word_stops, 1), text.size());
  while (const auto more = rest_of_padded_move(text.substr(0, PgnReader::longest_word + 1), end))
    end = *more;
  return end;
}

std::string_view first_word(std::string_view text) { return text.substr(0, end_of_word(text)); }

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

/// Where the quotes of a tag stand, if it has no fault but that it runs over several lines.
std::optional<std::pair<std::size_t, std::size_t>> quotes_of_strict_tag(std::string_view text) {
  const std::size_t open = text.find('"');
  if (open == nowhere) return std::nullopt;
  text::Words name(text.substr(1, open - 1));
  if (name.next().find_first_of("[]{}.") != nowhere || !name.done()) return std::nullopt;
  std::size_t close = text.find('"', open + 1);
  while (close != nowhere && text[close - 1] == '\\') close = text.find('"', close + 1);
  if (close == nowhere) return std::nullopt;
  const std::size_t bracket = text.find_first_not_of(" \t\n", close + 1);
  if (bracket == nowhere || text[bracket] != ']') return std::nullopt;
  return std::pair(open, close);
}

bool shows_draughts(const PgnGame& game) {
  const auto type = game.tags.find("gametype");
  const auto fen = game.tags.find("fen");
  return game.main_line.seems_of_checkers() ||
         (type != game.tags.end() && type->second.text.starts_with('2')) ||
         (fen != game.tags.end() && checkers::looks_like_fen(fen->second.text));
}

}  // namespace

PgnReader::PgnReader(std::string text)
    : text_(text::with_plain_typography(std::move(text))), rest_(text_) {}

std::optional<PgnGame> PgnReader::next() {
  std::optional<SourceText> position;
  while (true) {
    const bool is_first = rest_.size() == text_.size();
    PgnGame game = read_game();
    if (game.main_line.position()) position = game.main_line.position();
    game.stray_position = position;
    // A title or a remark between games is none, and must not shift their numbers. If it is all
    // that there is, its first word will be refused.
    if (!game.tags.empty() || game.main_line.is_a_game() ||
        (is_first && rest_.empty() && !game.main_line.moves().empty()))
      return game;
    if (rest_.empty()) return std::nullopt;
    if (!is_first) position.reset();  // It is likelier to be the end of the game before.
  }
}

// A game may lack its tags, its result, or its moves.
PgnGame PgnReader::read_game() {
  PgnGame game;
  MainLine& main_line = game.main_line;
  while (true) {
    in_draughts_ = shows_draughts(game);
    skip_spaces_and_comments(&main_line);
    if (skip_stars(main_line) || read_setup(game)) continue;
    if (rest_.empty() || begins_again(game) || read_result(game)) return game;
    if (rest_.front() == '(' || is_aside(main_line)) {
      skip_variation();
    } else if (rest_.front() != '[') {
      read_word(main_line);
    } else if (!main_line.moves().empty() || !read_tag(game)) {
      return game;
    }
  }
}

/// Whether a square bracket comes next that holds no tag: books have variations in them, and
/// forums [pgn]. Above the moves, one that holds several words is taken for a faulty tag.
bool PgnReader::is_aside(const MainLine& main_line) const {
  if (!rest_.starts_with('[')) return false;
  const std::string_view head = rest_.substr(0, longest_word);
  const std::size_t end = head.find_first_of("\"].{\n");
  const char after_name = end == nowhere ? '\n' : head[end];
  if (after_name == '"') return false;
  return main_line.has_begun() || (after_name == ']' && head.find(' ') > end);
}

/// Passes over stars that are no result, since the game goes on: bullets, and emphasis.
bool PgnReader::skip_stars(const MainLine& main_line) {
  if (!rest_.starts_with('*') || rest_.starts_with("*\n\n")) return false;
  const std::string_view head = rest_.substr(0, longest_word);
  const std::size_t stars = std::min(head.find_first_not_of('*'), head.size());
  const std::string_view next = text::trim(head.substr(stars));
  const std::string_view word = first_word(next);
  const bool touches = next.data() == head.data() + stars;
  const bool goes_on =
      main_line.is_continued_by(next) ||
      (looks_like_move(word) && (touches || (main_line.has_begun() && !opens_a_game(word))));
  if (goes_on) take(stars);
  return goes_on;
}

/// Whether a second "1." begins a game that has no tags, after one that has no result. It may also
/// stand before Black's move, follow a failure, or be a slip.
bool PgnReader::begins_again(const PgnGame& game) const {
  const std::vector<SourceText>& moves = game.main_line.moves();
  if (!rest_.starts_with("1.") || moves.empty() || moves.back().failed) return false;
  if (moves.size() == 1 && !at_line_start_) return false;
  const std::string_view next = text_after(2);
  const std::string_view word = first_word(next);
  const bool is_decimal = text::to_integer(word) && !looks_like_move(word);
  if (!looks_like_move(moves.back().text) || next.starts_with('.') || is_decimal ||
      (looks_like_move(word) && !opens_a_game(word)))
    return false;
  if (!game.tags.empty() && line_ < moves.back().line + 2)
    refuse_line(line_,
                "move 1 comes again; correct its number, or end the game before with a result");
  return true;
}

/// A word's length of what follows the next `count` characters, trimmed.
std::string_view PgnReader::text_after(std::size_t count) const {
  return text::trim(rest_.substr(count, longest_word));
}

std::string_view PgnReader::take(std::size_t count) {
  const std::string_view taken = rest_.substr(0, count);
  line_ += static_cast<int>(std::count(taken.begin(), taken.end(), '\n'));
  if (!taken.empty()) at_line_start_ = taken.back() == '\n';
  rest_.remove_prefix(taken.size());
  return taken;
}

void PgnReader::skip_spaces_and_comments(MainLine* main_line) {
  while (!rest_.empty()) {
    const char first = rest_.front();
    // PGN has a % only in the first column, and PDN anywhere.
    const bool may_be_pdn = in_draughts_ || (main_line != nullptr && main_line->moves().empty());
    if (first == ';' || (first == '%' && (at_line_start_ || may_be_pdn))) {
      take(rest_.find('\n'));
    } else if (first == '{') {
      const std::size_t end = rest_.find('}');
      if (end == nowhere || rest_.substr(0, end).find("\n[Event \"") != nowhere)
        refuse_line(line_, "a comment's { is never closed");
      if (main_line != nullptr) main_line->add_comment(rest_.substr(1, end - 1), line_);
      take(end + 1);
    } else if (static_cast<unsigned char>(first) <= ' ') {
      take(1);
    } else {
      break;
    }
  }
}

void PgnReader::skip_variation() {
  const int opened_on = line_;
  const char opening = rest_.front();
  const char closing = opening == '(' ? ')' : ']';
  std::size_t depth = 0;
  do {
    skip_spaces_and_comments(nullptr);
    if (rest_.empty() || (depth > 0 && at_line_start_ && rest_.front() == '['))
      refuse_line(opened_on, std::string("a variation's ") + opening + " is never closed");
    if (rest_.front() == opening && ++depth > deepest_variation)
      refuse_line(line_,
                  "variations are nested more than " + std::to_string(deepest_variation) + " deep");
    if (rest_.front() == closing) --depth;
    take(1);
  } while (depth > 0);
}

/// Returns false, reading nothing, if the tag begins another game.
bool PgnReader::read_tag(PgnGame& game) {
  const std::string_view line = rest_.substr(0, longest_tag);
  std::size_t open = line.find_first_of("\"\n");
  std::size_t close = open == nowhere || line[open] == '\n' ? nowhere : end_of_value(line, open);
  if (const auto quotes = close == nowhere ? quotes_of_strict_tag(line) : std::nullopt)
    std::tie(open, close) = *quotes;
  if (close == nowhere && line.size() == longest_tag && line.find('\n') == nowhere)
    refuse_line(line_, "a tag is longer than " + std::to_string(longest_tag) + " bytes");
  if (close == nowhere)
    refuse_line(line_, text::quote(line.substr(0, line.find('\n'))) +
                           " is not a tag like [Event \"name\"]");
  if (game.tags.size() == most_tags)
    refuse_line(line_, "a game has more than " + std::to_string(most_tags) + " tags");

  const std::string name = text::lower(text::trim(rest_.substr(1, open - 1)));
  const std::string value = unescape(rest_.substr(open + 1, close - open - 1));
  if (const auto earlier = game.tags.find(name); earlier != game.tags.end()) {
    // Some programs write a tag twice, so not every repeat begins a game.
    if (name == "event" || ((name == "white" || name == "fen") && earlier->second.text != value &&
                            earlier->second.text != "?"))
      return false;
  }
  game.tags[name] = {value, line_};
  take(line.find(']', close) + 1);
  return true;
}

/// PDN's /FEN "..."/. Before the first move it does what the tag does.
bool PgnReader::read_setup(PgnGame& game) {
  if (!rest_.starts_with('/') || !text_after(1).starts_with("FEN")) return false;
  const std::size_t end = rest_.substr(0, longest_word).find('/', 1);
  const std::vector<std::string_view> parts =
      text::split(rest_.substr(0, end == nowhere ? 0 : end), '"');
  if (parts.size() != 3) refuse_line(line_, "a setup is not like /FEN \"B:W21-32:B1-12\"/");
  if (parts[1].ends_with("::")) {
    game.main_line.note_doubt("this setup is a null move, which no game allows", line_);
  } else if (game.main_line.has_begun()) {
    game.main_line.note_doubt(
        "a setup changes the position in mid-game, which cannot be played; "
        "put a * before it to make that a second game",
        line_);
  } else {
    game.tags["fen"] = {std::string(parts[1]), line_};
  }
  take(end + 1);
  return true;
}

bool PgnReader::read_result(PgnGame& game) {
  MainLine& main_line = game.main_line;
  for (const char* const result :
       {"1-0", "0-1", "1/2-1/2", "1/2", "2-0", "0-2", "1-1", "1:0", "0:1", "1/2:1/2", "0-0"}) {
    if (result == double_forfeit && !in_draughts_) continue;
    const std::size_t length = padded_length(rest_, result);
    if (length == 0 || (length < rest_.size() && rest_[length] != '.' &&
                        std::string_view(word_stops).find(rest_[length]) == nowhere))
      continue;
    take(length);
    game.result = result;
    if (main_line.is_continued_by(text_after(0)))
      main_line.note_doubt("the moves go on after the result " + text::quote(result), line_);
    return true;
  }
  return rest_.starts_with('*') && !take(1).empty();
}

void PgnReader::read_word(MainLine& main_line) {
  if (rest_.front() == ')' || rest_.front() == '}')
    refuse_line(line_, text::quote(rest_.substr(0, 1)) + " closes nothing");
  std::size_t end = end_of_word(rest_);
  if (end > longest_word)
    refuse_line(line_, text::quote(rest_.substr(0, end)) + " is longer than any move");
  if (begins_with_bracketed_promotion(rest_.substr(end))) end += 3;
  const int line = line_;
  main_line.add(text::one_line(take(end)), line);
  // A star also marks a forced move, above all in checkers.
  if (rest_.starts_with('*') && !rest_.starts_with(main_line.seems_of_checkers() ? "*\n\n" : "*\n"))
    take(rest_.find_first_not_of('*'));
  if (rest_.starts_with(';') && main_line.is_continued_by(text_after(1)))
    main_line.note_doubt("a ; begins a comment, which here would hide the next moves", line_);
}

}  // namespace ajeeb::pgn
