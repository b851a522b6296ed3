#include "bridge/games/layout.hpp"

#include <algorithm>

#include "engine/checkers/notation.hpp"
#include "engine/chess/fen.hpp"
#include "engine/text/errors.hpp"
#include "engine/text/words.hpp"

namespace ajeeb::games {

Layout initial_layout() { return chess::Position::initial().placement(); }

bool have_same_men(const Layout& one, const Layout& other) {
  return std::is_permutation(one.values.begin(), one.values.end(), other.values.begin());
}

bool is_whole_set(const Layout& layout) {
  return have_same_men(layout, initial_layout()) ||
         have_same_men(layout, checkers::Position::initial().placement());
}

chess::Piece usual_promotion(const Layout& layout, Side side) {
  const bool checkers = std::ranges::any_of(layout.values, chess::is_checker);
  return make_piece(side, checkers ? chess::checkers_king : chess::PieceType::queen);
}

std::optional<Side> parse_side(std::string_view name) {
  for (const Side side : chess::colors) {
    if (name == name_of(side)) return side;
  }
  return std::nullopt;
}

Layout parse_layout(std::string_view field) {
  const bool of_checkers = checkers::looks_like_fen(field);
  if (!of_checkers && field.find('/') == std::string_view::npos)
    throw InputError(text::quote(field) +
                     " is not a placement, which has 8 ranks with / between them");
  try {
    if (of_checkers) return checkers::parse_start(field).placement();
    const Layout layout = chess::parse_placement(field);
    const auto men = 64 - std::ranges::count(layout.values, chess::Piece::none);
    if (men > most_men) throw InputError("it has more than 32 men");
    return layout;
  } catch (const InputError& error) {
    throw InputError(std::string("that placement cannot be used: ") + error.what());
  }
}

}  // namespace ajeeb::games
