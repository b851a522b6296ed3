#include "engine/pgn/other_draughts.hpp"

#include <map>

#include "engine/checkers/notation.hpp"
#include "engine/text/words.hpp"

namespace ajeeb::pgn {
namespace {

constexpr const char* international = "international draughts (10x10)";
constexpr const char* russian = "Russian or Brazilian draughts";

/// The numbers in `text`, whatever stands between them.
std::vector<std::int64_t> numbers_in(std::string_view text) {
  std::string digits(text);
  std::replace_if(
      digits.begin(), digits.end(), [](char c) { return !text::is_digit(c); }, ' ');
  std::vector<std::int64_t> numbers;
  for (text::Words words(digits); !words.done();)
    numbers.push_back(text::to_integer(words.next()).value_or(0));
  return numbers;
}

/// The highest number in `text`, if each is a square of the larger board; or 0.
std::int64_t highest_square(std::string_view text) {
  const std::vector<std::int64_t> numbers = numbers_in(text);
  if (numbers.empty()) return 0;
  const auto [lowest, highest] = std::minmax_element(numbers.begin(), numbers.end());
  return *lowest >= 1 && *highest <= 50 ? *highest : 0;
}

/// White's, on the board of checkers.
bool is_first_step(std::string_view move) {
  checkers::Position start = checkers::Position::initial();
  start.side_to_move = chess::Color::white;
  const std::vector<chess::Square> route = checkers::squares_in(move);
  const chess::MoveList steps = start.legal_moves();
  return std::any_of(steps.begin(), steps.end(),
                     [&](chess::Move step) { return start.route_of(step) == route; });
}

}  // namespace

std::string draughts_of_type(std::string_view number) {
  static const std::map<std::string_view, const char*> names = {
      {"20", international},          {"22", "Italian draughts"},    {"23", "pool checkers"},
      {"24", "Spanish draughts"},     {"25", "Russian draughts"},    {"26", "Brazilian draughts"},
      {"27", "Canadian draughts"},    {"28", "Portuguese draughts"}, {"29", "Czech draughts"},
      {"30", "Turkish draughts"},     {"31", "Thai draughts"},       {"40", "Frisian draughts"},
      {"41", "Spantsiretti draughts"}};
  return names.contains(number) ? names.at(number) : "";
}

std::string draughts_opened_by(std::string_view move) {
  if (!is_international_move(move)) return is_first_step(move) ? russian : "";
  // White begins in both, from a front row of 31 to 35, or of 21 to 24.
  const std::vector<std::int64_t> squares = numbers_in(move);
  if (squares[0] >= 31) return international;
  const bool is_italian =
      squares[0] >= 21 && squares[0] <= 24 && squares[1] >= 17 && squares[1] <= 20;
  return is_italian ? "Italian draughts, in which White begins" : "";
}

std::string draughts_hinted_by(std::string_view move) {
  if (is_international_move(move)) return highest_square(move) > 32 ? international : "";
  return checkers::squares_in(move).size() > 1 && !text::is_digit(move.front()) ? russian : "";
}

std::string draughts_of_fen(std::string_view fen) {
  // Counts of moves may follow the side to move and the two lists.
  const std::vector<std::string_view> fields = text::split(fen, ':');
  std::string lists;
  for (std::size_t at = 1; at < fields.size() && at <= 2; ++at) {
    const std::string_view field = text::trim(fields[at]);
    if (!field.empty()) lists.append(field.substr(1)).append(",");
  }
  if (lists.find_first_of("abcdefgh") != std::string::npos) return russian;
  return highest_square(lists) > 32 ? international : "";
}

bool is_international_move(std::string_view word) {
  word = word.substr(0, word.find_last_not_of("!?*") + 1);
  return word.find_first_not_of("0123456789-x ") == std::string_view::npos &&
         numbers_in(word).size() > 1 && highest_square(word) > 0;
}

}  // namespace ajeeb::pgn
