#include "engine/pgn/main_line.hpp"

#include <algorithm>
#include <utility>

#include "engine/checkers/notation.hpp"
#include "engine/chess/notation.hpp"
#include "engine/pgn/other_draughts.hpp"
#include "engine/text/errors.hpp"
#include "engine/text/words.hpp"

namespace ajeeb::pgn {
namespace {

constexpr std::size_t not_there = std::string_view::npos;

bool is_beyond_ascii(char byte) { return static_cast<unsigned char>(byte) >= 0x80; }

/// What annotators and old books put after a move: a novelty, en passant, check and mate.
bool is_remark(std::string_view word) {
  constexpr std::array remarks = {"N", "TN", "D", "e.p.", "e.p", "ep", "ch", "mate"};
  word = word.substr(0, word.find_last_not_of("+#!?") + 1);
  return word.starts_with('$') || std::find(remarks.begin(), remarks.end(), word) != remarks.end();
}

/// Empty if the word is nothing but an annotation.
std::string_view without_annotation(std::string_view word) {
  if (is_remark(word)) return {};
  // Signs of evaluation, such as ±, may follow with no space.
  while (!word.empty() && (is_beyond_ascii(word.back()) || word.back() == ','))
    word.remove_suffix(1);

  // A null move has to be refused; other words with no letter or digit are symbols.
  const bool symbol = std::none_of(word.begin(), word.end(), [](char c) {
    return text::is_digit(c) || text::lower(c) != text::upper(c);
  });
  return symbol && !is_null_move(word) ? std::string_view() : word;
}

bool is_english_piece(std::string_view word) {
  return word.size() == 1 && std::string_view("KQRB").find(word.front()) != not_there;
}

/// The first word of a FEN, of chess or of checkers.
bool is_position(std::string_view word) {
  const bool of_chess = std::count(word.begin(), word.end(), '/') == 7 &&
                        word.find_first_not_of("/12345678pnbrqkPNBRQK") == not_there;
  return of_chess || word.starts_with("B:W") || word.starts_with("W:W") ||
         word.starts_with("B:B") || word.starts_with("W:B");
}

/// Right after a move number, these are no annotations.
bool may_be_piece(std::string_view word) {
  return word == "N" || word == "D" || std::all_of(word.begin(), word.end(), is_beyond_ascii);
}

}  // namespace

std::string too_long_a_game() {
  return "the game is longer than " + std::to_string(most_plies) + " plies";
}

void refuse_line(int line, const std::string& cause) {
  throw InputError("line " + std::to_string(line) + ": " + cause);
}

bool looks_like_move(std::string_view word) {
  return chess::parse_pattern(chess::without_marks(word)) ||
         checkers::squares_in(word).size() > 1 || is_international_move(word);
}

bool is_null_move(std::string_view word) {
  constexpr std::array spellings = {"--", "z0", "0000", "@@@@", "null", "pass"};
  const std::string bare = text::lower(word.substr(0, word.find_last_not_of("+#!?") + 1));
  return std::find(spellings.begin(), spellings.end(), bare) != spellings.end();
}

bool opens_a_game(std::string_view word) {
  word = without_annotation(word);
  const checkers::Position start = checkers::Position::initial();
  const chess::MoveList steps = start.legal_moves();
  const std::vector<chess::Square> route = checkers::squares_in(word);
  return chess::find_move(chess::Position::initial(), word) ||
         std::any_of(steps.begin(), steps.end(),
                     [&](chess::Move step) { return start.route_of(step) == route; });
}

void MainLine::add(std::string_view word, int line) {
  Previous previous = std::exchange(previous_, Previous::other);
  const std::size_t digits = std::min(word.find_first_not_of("0123456789"), word.size());
  if (digits == word.size()) return add_bare_number(word, previous, line);
  if (word[digits] == '.') {
    if (digits > 0) add_dotted_number(word.substr(0, digits), line);
    word.remove_prefix(std::min(word.find_first_not_of('.', digits), word.size()));
    previous = Previous::number;
    if (word.empty()) {
      previous_ = previous;
      return;
    }
  }

  const bool numbered = previous == Previous::number;
  if (piece_.empty() && (is_english_piece(word) || (numbered && may_be_piece(word)))) {
    piece_ = std::string(word) + ' ';
    return;
  }
  if (word == "N") previous_ = Previous::novelty;
  const std::string move(without_annotation(word));
  if (move.empty()) return;
  if (previous == Previous::novelty && looks_like_move('N' + move))
    note_doubt(
        text::quote("N " + move) +
            " may be a knight's move, or a novelty and a pawn's move; take out the space, or the N",
        line);
  has_move_one_ = has_move_one_ || (numbered && highest_number_ == 1U);
  add_move(std::exchange(piece_, {}) + move, line);
}

// A move number may lack its dot. But "00" and "2319" are moves that lack their dashes.
void MainLine::add_bare_number(std::string_view digits, Previous previous, int line) {
  if (digits.starts_with("00")) return add_move(std::string(digits), line);
  const bool may_be_move = (has_begun_ && highest_number_) || seems_of_checkers();
  const std::size_t at_most = highest_number_.value_or(moves_.size()) + 1;
  if (previous == Previous::number) {
    note_doubt(text::quote(digits) + " follows another number; write a move like 11-15", line);
  } else if (!may_be_move || std::cmp_less_equal(*text::to_integer(digits), at_most)) {
    previous_ = Previous::number;
    return add_number(digits, line);
  }
  add_move(std::string(digits), line);
}

void MainLine::add_dotted_number(std::string_view digits, int line) {
  const bool ends_a_title =
      !std::exchange(has_dotted_number_, true) && digits == "1" && !has_begun_;
  if (ends_a_title) {
    moves_.clear();
    piece_.clear();
    highest_number_.reset();
  }
  add_number(digits, line);
}

// Numbers that repeat or lag do no harm. One that runs ahead shows that moves have been lost, as
// in a comment that was never closed.
void MainLine::add_number(std::string_view digits, int line) {
  const auto number = static_cast<std::size_t>(*text::to_integer(digits));
  if (highest_number_ && number <= *highest_number_) return;
  const std::size_t plies = moves_.size() - moves_before_number_;
  if (highest_number_ && number - *highest_number_ > (plies + 1) / 2)
    note_doubt("moves are missing between the numbers " + std::to_string(*highest_number_) +
                   " and " + std::to_string(number) + ", or one of those is wrong",
               line);
  highest_number_ = number;
  moves_before_number_ = moves_.size();
}

void MainLine::add_move(std::string move, int line) {
  if (moves_.size() == most_plies) refuse_line(line, too_long_a_game());
  if (!position_ && is_position(move)) position_ = {move, line};
  has_begun_ = has_begun_ || looks_like_move(move);
  moves_.push_back({std::move(move), line});
}

void MainLine::note_doubt(std::string cause, int line) {
  if (!doubt_) doubt_ = {std::move(cause), line};
}

void MainLine::add_comment(std::string_view comment, int line) {
  if (moves_.empty()) return;
  if (comment.find(failure_mark) != not_there) moves_.back().failed = true;
  const std::size_t inner = comment.find('{');
  if (highest_number_ && inner != not_there &&
      comment.substr(0, inner).find(next_number()) != not_there)
    note_doubt("a comment holds the next moves and another {, so its } seems to be missing", line);
}

std::string MainLine::next_number() const {
  return std::to_string(highest_number_.value_or(0) + 1) + '.';
}

bool MainLine::seems_of_checkers() const {
  return has_begun_ && text::is_digit(moves_.back().text.front()) &&
         !chess::parse_pattern(chess::without_marks(moves_.back().text));
}

bool MainLine::is_continued_by(std::string_view text) const {
  if (!has_begun_ || !highest_number_) return false;
  return text.starts_with(next_number()) ||
         text.starts_with(std::to_string(*highest_number_) + "..");
}

bool MainLine::is_a_game() const {
  const auto is_move = [](const SourceText& word) { return looks_like_move(word.text); };
  const auto begin_a_game = [&](const SourceText& first, const SourceText& second) {
    return is_move(second) && opens_a_game(first.text);
  };
  const auto count = static_cast<std::size_t>(std::count_if(moves_.begin(), moves_.end(), is_move));
  return (has_move_one_ && has_begun_) || 2 * count > moves_.size() ||
         std::adjacent_find(moves_.begin(), moves_.end(), begin_a_game) != moves_.end();
}

}  // namespace ajeeb::pgn
