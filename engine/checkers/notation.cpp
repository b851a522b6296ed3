#include "engine/checkers/notation.hpp"

#include "engine/text/errors.hpp"
#include "engine/text/words.hpp"

namespace ajeeb::checkers {
namespace {

using Route = std::vector<Square>;

std::string numeral(Square square) { return std::to_string(number_of(square)); }

template <class Moves>
std::string either_of(const Position& position, const Moves& moves) {
  std::vector<std::string> texts;
  texts.reserve(moves.size());
  for (const Move move : moves) texts.push_back(to_text(position, move));
  return text::join(texts, " or ");
}

/// Whether `given` has the same ends, and its other squares lie on the way, in order.
bool abridges(const Route& given, const Route& route) {
  auto at = route.begin();
  for (std::size_t i = 1; i + 1 < given.size() && at != route.end() - 1; ++i)
    at = std::find(at + 1, route.end() - 1, given[i]);
  return at != route.end() - 1 && given.front() == route.front() && given.back() == route.back();
}

std::string why_no_move(const Position& position, const Route& given) {
  const Square from = given.front();
  const Color us = position.side_to_move;
  if (position.enemy().contains(from))
    return "it is " + name_of(us) + "'s move, and " + numeral(from) + " holds a " + name_of(~us) +
           " piece";
  if (!position.own().contains(from)) return "no piece stands on " + numeral(from);

  if (position.must_capture()) {
    std::vector<Move> longer;
    for (const Move move : position.legal_moves()) {
      const Route route = position.route_of(move);
      if (route.size() > given.size() && std::equal(given.begin(), given.end(), route.begin()))
        longer.push_back(move);
    }
    return longer.empty()
               ? "a capture is compulsory, so play " + either_of(position, position.legal_moves())
               : "a jump must be finished, as " + either_of(position, longer);
  }
  const Square to = given[1];
  const int forwards =
      chess::relative_rank(us, rank_of(to)) - chess::relative_rank(us, rank_of(from));
  if (position.occupied().contains(to)) return numeral(to) + " is occupied";
  if (forwards < 0 && !position.kings.contains(from)) return "only a king moves backwards";
  return "a piece moves one square along a diagonal, unless it jumps an enemy";
}

}  // namespace

std::string to_text(const Position& position, Move move) {
  std::vector<std::string> numerals;
  for (const Square square : position.route_of(move)) numerals.push_back(numeral(square));
  return text::join(numerals, position.must_capture() ? "x" : "-");
}

std::string to_short_text(const Position& position, Move move) {
  const chess::MoveList moves = position.legal_moves();
  const auto alike = std::count_if(moves.begin(), moves.end(), [&](Move other) {
    return other.from() == move.from() && other.to() == move.to();
  });
  if (alike > 1 || !position.must_capture()) return to_text(position, move);
  return numeral(move.from()) + 'x' + numeral(move.to());
}

std::vector<Square> squares_in(std::string_view text) {
  const std::string plain = text::lower(text.substr(0, text.find_last_not_of("!?*+# ") + 1));
  Route squares;
  constexpr const char* separators = "-x: ";
  for (std::size_t at = plain.find_first_not_of(separators); at < plain.size();
       at = plain.find_first_not_of(separators, at)) {
    std::optional<Square> square = chess::parse_square(plain.substr(at, 2));
    const std::size_t end = square ? at + 2 : plain.find_first_not_of("0123456789", at);
    if (const auto number = text::to_integer(plain.substr(at, end - at));
        number && *number >= 1 && *number <= 32)
      square = square_numbered(static_cast<int>(*number));
    if (!square || !dark_squares.contains(*square)) return {};
    squares.push_back(*square);
    at = end;
  }
  return squares;
}

Move parse_move(const Position& position, std::string_view text) {
  const Route given = squares_in(text);
  if (given.size() < 2)
    throw InputError(text::quote(text) + " is not a move; write one like 11-15 or 15x24");
  std::vector<Move> meant;
  for (const Move move : position.legal_moves()) {
    const Route route = position.route_of(move);
    if (route == given) return move;
    if (abridges(given, route)) meant.push_back(move);
  }
  if (meant.size() == 1) return meant.front();
  throw InputError(text::quote(text) +
                   (meant.empty() ? " is not a legal move: " + why_no_move(position, given)
                                  : " is ambiguous: it could be " + either_of(position, meant)));
}

}  // namespace ajeeb::checkers
