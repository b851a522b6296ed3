#include "engine/hidden/values.hpp"

#include "engine/text/errors.hpp"
#include "engine/text/words.hpp"

namespace ajeeb::hidden {
namespace {

std::vector<Value> full_set(chess::PieceType type) {
  const chess::ByPieceType<std::vector<Value>> sets = {
      {{{3, 3, 3, 3, 3, 4, 6, 8}, {5, 7}, {6, 6}, {4, 8}, {9}, {10}}}};
  return sets[type];
}

std::string listed(const std::vector<Value>& pool) {
  std::vector<std::string> words;
  words.reserve(pool.size());
  for (const Value value : pool) words.push_back(std::to_string(value));
  return text::join(words, " ");
}

void read_value(std::string_view word, const chess::Position& start, Values& values) {
  const auto refuse = [&](const std::string& cause) {
    throw InputError("the value " + text::quote(word) + ' ' + cause);
  };
  const auto parts = text::split(word, '=');
  const auto square = chess::parse_square(parts.front());
  const auto value = text::to_integer(parts.back());
  if (parts.size() != 2 || !square || !value) refuse("is not of the form a7=3");
  if (*value < least_value || *value > greatest_value) refuse("is not from 3 to 10");
  if (start.piece_on(*square) == chess::Piece::none) refuse("is for an empty square");
  if (values[*square] != 0) refuse("is the second for its square");
  values[*square] = static_cast<Value>(*value);
}

void check_dealt_from(const ValueGroup& group, const Values& values) {
  std::vector<Value> left = group.pool;
  for (const Man man : group.men) {
    const std::string who = "the " + name_of(group.piece) + " on " + name_of(man);
    if (values[man] == 0) throw InputError("there is no value for " + who);
    const auto drawn = std::find(left.begin(), left.end(), values[man]);
    if (drawn == left.end()) {
      throw InputError("the value " + name_of(man) + '=' + std::to_string(values[man]) +
                       " cannot be dealt to " + who + ": its kind share " + listed(group.pool));
    }
    left.erase(drawn);
  }
}

}  // namespace

std::vector<ValueGroup> groups_of(const chess::Position& start, Color side) {
  std::vector<ValueGroup> groups;
  for (const chess::PieceType type : chess::piece_types) {
    ValueGroup& group = groups.emplace_back(ValueGroup{make_piece(side, type), {}, full_set(type)});
    for (const Square square : start.board().pieces(type) & start.board().men[side])
      group.men.push_back(square);
    if (group.men.size() > group.pool.size()) group.pool.resize(group.men.size(), promoted_value);
    std::sort(group.pool.begin(), group.pool.end());
  }
  return groups;
}

Values deal(const chess::Position& start, chess::Rng& rng) {
  Values values{};
  for (const Color side : chess::colors) {
    for (ValueGroup& group : groups_of(start, side)) {
      rng.shuffle(group.pool);
      for (std::size_t i = 0; i < group.men.size(); ++i) values[group.men[i]] = group.pool[i];
    }
  }
  return values;
}

Values parse_values(std::string_view list, const chess::Position& start) {
  Values values{};
  for (text::Words words(list); !words.done();) read_value(words.next(), start, values);
  for (const Color side : chess::colors) {
    if ((valued(values) & start.board().men[side]).empty()) continue;
    for (const ValueGroup& group : groups_of(start, side)) check_dealt_from(group, values);
  }
  return values;
}

Bitboard valued(const Values& values) {
  Bitboard squares;
  for (const Square square : chess::all_squares) {
    if (values[square] != 0) squares |= Bitboard(square);
  }
  return squares;
}

Values restricted(const Values& values, Bitboard squares) {
  Values kept{};
  for (const Square square : squares) kept[square] = values[square];
  return kept;
}

std::string to_text(const Values& values) {
  std::vector<std::string> words;
  for (const Square square : valued(values))
    words.push_back(name_of(square) + '=' + std::to_string(values[square]));
  return text::join(words, " ");
}

}  // namespace ajeeb::hidden
