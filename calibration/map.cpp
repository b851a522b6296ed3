#include "calibration/map.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "calibration/fit.hpp"
#include "engine/text/words.hpp"

namespace ajeeb::calibration {
namespace {

using chess::Bitboard;
using chess::Square;

constexpr int cell = 88;
constexpr int line_height = 14;
constexpr Degrees deepest_shade_at = 5;

constexpr std::array<std::string_view, 6> kind_names = {"missing",  "doubled",     "out of range",
                                                        "too high", "implausible", "wrong"};

/// No text in the map comes from the user, so none needs escaping.
std::string label(int x, int y, std::string_view words, bool bold = false) {
  return fmt::format(R"(<text x="{}" y="{}"{}>{}</text>)", x, y,
                     bold ? R"( font-weight="bold")" : "", words);
}

std::string draw_square(const Draft& draft, Square square, const std::optional<Table>& model,
                        std::string_view fault) {
  const int x = cell * file_of(square);
  const int y = cell * (7 - rank_of(square));
  const bool unverified = draft.values.unverified.contains(square);
  std::string labels = label(x + 5, y + line_height, chess::name_of(square), true);
  Degrees worst = 0;
  int row = 1;
  for (const PoseJoint& joint : pose_joints) {
    if (!model || !draft.given.contains(square)) break;
    const Degrees error = draft.values.squares[square].*joint.angle - (*model)[square].*joint.angle;
    worst = std::max(worst, std::abs(error));
    labels += label(x + 5, y + ++row * line_height, fmt::format("{} {:+.1f}", joint.name, error));
  }
  if (!fault.empty() || unverified)
    labels += label(x + 5, y + cell - 8, fault.empty() ? "unverified" : fault, true);

  std::string fill =
      fmt::format("rgb(255,{:.0f},{:.0f})", 255 - 65 * std::min(worst / deepest_shade_at, 1.0),
                  255 - 200 * std::min(worst / deepest_shade_at, 1.0));
  if (unverified) fill = "#dde3ea";
  if (!fault.empty()) fill = "#ff7b72";
  return fmt::format(
             R"(<g id="{}"><rect x="{}" y="{}" width="{}" height="{}" fill="{}" stroke="#777"/>{}</g>)",
             chess::name_of(square), x, y, cell, cell, fill, labels) +
         '\n';
}

}  // namespace

std::string draw_map(const Draft& draft, const std::vector<Problem>& problems) {
  chess::BySquare<std::string_view> faults{};
  Bitboard trusted = usable_squares(draft) & draft.taught();
  for (const Problem& problem : problems) {
    if (problem.kind == Problem::Kind::implausible) trusted &= ~problem.squares;
    for (const Square square : problem.squares)
      faults[square] = text::name_in(kind_names, problem.kind);
  }
  std::optional<Table> model;
  if (can_predict_from(trusted)) model = predict(draft.values.squares, trusted);

  std::string svg = fmt::format(
      R"(<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {} {}" font-family="sans-serif" )"
      R"(font-size="12"><rect width="100%" height="100%" fill="white"/>)"
      "\n",
      8 * cell, 8 * cell + 2 * line_height);
  for (const Square square : chess::all_squares)
    svg += draw_square(draft, square, model, faults[square]);
  return svg +
         label(5, 8 * cell + 3 * line_height / 2,
               "Degrees from the fitted model. Amber deepens up to 5; red is a fault; grey is "
               "unverified.") +
         "\n</svg>\n";
}

}  // namespace ajeeb::calibration
