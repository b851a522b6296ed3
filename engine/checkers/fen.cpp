#include "engine/checkers/notation.hpp"
#include "engine/text/errors.hpp"
#include "engine/text/words.hpp"

namespace ajeeb::checkers {
namespace {

std::optional<Color> side_lettered(std::string_view letter) {
  if (letter == "w") return Color::white;
  return letter == "b" ? std::optional(Color::black) : std::nullopt;
}

int square_number(std::string_view word) {
  if (const auto square = chess::parse_square(word); square && dark_squares.contains(*square))
    return number_of(*square);
  const auto number = text::to_integer(word);
  if (!number || *number < 1 || *number > 32)
    throw InputError(text::quote(word) + " is not a square from 1 to 32");
  return static_cast<int>(*number);
}

/// "21", "k4", "c3" or "1-12".
void place(std::string_view item, Color side, Position& position) {
  const bool king = item.starts_with('k');
  item.remove_prefix(king ? 1 : 0);
  const std::size_t dash = item.find('-');
  const int first = square_number(item.substr(0, dash));
  const int last = dash == std::string_view::npos ? first : square_number(item.substr(dash + 1));
  if (last < first) throw InputError(text::quote(item) + " runs backwards");
  for (int number = first; number <= last; ++number) {
    const Bitboard square(square_numbered(number));
    if ((position.occupied() & square).any())
      throw InputError("square " + std::to_string(number) + " is given twice");
    if (!king && (square & back_rank(~side)).any())
      throw InputError("a " + name_of(side) + " man on " + std::to_string(number) +
                       " would be a king");
    position.pieces[side] |= square;
    if (king) position.kings |= square;
  }
}

}  // namespace

Position parse_start(std::string_view fen) {
  std::string bare = text::lower(fen);
  std::erase_if(bare, [](char c) { return c == ' ' || c == '\t'; });
  if (bare.ends_with('.')) bare.pop_back();
  std::vector<std::string_view> fields = text::split(bare, ':');
  // Some programs add the counts of half and full moves.
  while (fields.size() > 3 && (fields.back().starts_with('h') || fields.back().starts_with('f')))
    fields.pop_back();
  const auto mover = fields.size() >= 3 ? side_lettered(fields[0]) : std::nullopt;
  if (!mover) throw InputError("it is not like B:W21-32:B1-12");

  Position position{.side_to_move = *mover};
  const std::span lists = std::span(fields).subspan(1);
  const bool has_both = std::any_of(lists.begin(), lists.end(), [&](std::string_view list) {
    return !list.starts_with(lists.front().substr(0, 1));
  });
  for (const std::string_view field : lists) {
    const auto side = side_lettered(field.substr(0, 1));
    if (!side || !has_both)
      throw InputError("it needs one list that begins with W, and one with B");
    for (const std::string_view item : text::split(field.substr(1), ',')) {
      if (!item.empty()) place(item, *side, position);
    }
    if (position.pieces[*side].count() > pieces_a_side)
      throw InputError(name_of(*side) + " has more than 12 pieces");
  }
  if (position.enemy().empty())
    throw InputError(name_of(~*mover) + " has no piece, so the game ended earlier");
  return position;
}

Position parse_fen(std::string_view fen) {
  try {
    return parse_start(fen);
  } catch (const InputError& error) {
    throw InputError("bad FEN " + text::quote(fen) + ": " + error.what());
  }
}

std::string to_fen(const Position& position) {
  const auto letter = [](Color side) { return side == Color::white ? "W" : "B"; };
  std::string fen = letter(position.side_to_move);
  for (const Color side : chess::colors) {
    std::vector<std::string> items;
    for (int number = 1; number <= 32; ++number) {
      const Square square = square_numbered(number);
      if (!position.pieces[side].contains(square)) continue;
      items.emplace_back(position.kings.contains(square) ? "K" : "").append(std::to_string(number));
    }
    fen.append(":").append(letter(side)).append(text::join(items, ","));
  }
  return fen;
}

bool looks_like_fen(std::string_view text) { return text::trim(text).find(':') == 1; }

}  // namespace ajeeb::checkers
