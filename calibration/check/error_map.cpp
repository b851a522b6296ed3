#include "calibration/check/error_map.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "engine/text/words.hpp"

namespace ajeeb::calibration {
namespace {

using chess::Bitboard;
using chess::Square;

constexpr int cell = 88;
constexpr int line_height = 14;

constexpr std::array<std::string_view, 6> kind_names = {"missing",  "doubled",     "out of range",
                                                        "too high", "implausible", "wrong"};

/// No text in the map comes from the user, so none needs escaping.
std::string label(int x, int y, std::string_view words, bool bold = false) {
  return fmt::format(R"(<text x="{}" y="{}"{}>{}</text>)", x, y,
                     bold ? R"( font-weight="bold")" : "", words);
}

std::string draw_square(const ErrorMap& map, Square square) {
  const int x = cell * file_of(square);
  const int y = cell * (7 - rank_of(square));
  const auto& [errors, fault, unverified] = map.squares[square];
  std::string labels = label(x + 5, y + line_height, chess::name_of(square), true);
  int row = 1;
  for (const auto& [name, error] : errors)
    labels += label(x + 5, y + ++row * line_height, fmt::format("{} {:+.1f}", name, error));
  if (!fault.empty() || unverified)
    labels += label(x + 5, y + cell - 8, fault.empty() ? "unverified" : fault, true);

  const double shade = std::min(map.squares[square].worst() / map.large, 1.0);
  std::string fill = fmt::format("rgb(255,{:.0f},{:.0f})", 255 - 65 * shade, 255 - 200 * shade);
  if (unverified) fill = "#dde3ea";
  if (!fault.empty()) fill = "#ff7b72";
  return fmt::format(
             R"(<g id="{}"><rect x="{}" y="{}" width="{}" height="{}" fill="{}" stroke="#777"/>{}</g>)",
             chess::name_of(square), x, y, cell, cell, fill, labels) +
         '\n';
}

}  // namespace

double ErrorMap::Entry::worst() const {
  double worst = 0;
  for (const auto& [name, error] : errors) worst = std::max(worst, std::abs(error));
  return worst;
}

ErrorMap map_errors(const Draft& draft, const std::vector<Problem>& problems) {
  ErrorMap map;
  Bitboard trusted = draft.usable() & draft.taught();
  for (const Problem& problem : problems) {
    if (problem.kind == Problem::Kind::implausible) trusted &= ~problem.squares;
    for (const Square square : problem.squares)
      map.squares[square].fault = text::name_in(kind_names, problem.kind);
  }
  const SquareErrors errors = draft.values.mechanism->measure_errors(draft, trusted);
  for (const Square square : chess::all_squares) {
    map.squares[square].errors = errors.by_square[square];
    map.squares[square].unverified = draft.values.unverified.contains(square);
  }
  map.unit = errors.unit;
  map.large = errors.large;
  return map;
}

std::string draw_map(const Draft& draft, const std::vector<Problem>& problems) {
  const ErrorMap map = map_errors(draft, problems);
  std::string svg = fmt::format(
      R"(<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {} {}" font-family="sans-serif" )"
      R"(font-size="12"><rect width="100%" height="100%" fill="white"/>)"
      "\n",
      8 * cell, 8 * cell + 2 * line_height);
  for (const Square square : chess::all_squares) svg += draw_square(map, square);
  return svg +
         label(5, 8 * cell + 3 * line_height / 2,
               fmt::format("Errors are in {}. Amber deepens up to {:g}; red marks a problem; grey "
                           "is unverified.",
                           map.unit, map.large)) +
         "\n</svg>\n";
}

}  // namespace ajeeb::calibration
