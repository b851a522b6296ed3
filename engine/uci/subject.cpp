#include "engine/uci/subject.hpp"

#include "engine/text/errors.hpp"
#include "engine/uci/commands.hpp"
#include "engine/uci/hidden_dialect.hpp"

namespace ajeeb::uci {

Subject Subject::parse(text::Words words, const Rules& rules) {
  if (rules.variant == Variant::chess) return {parse_position(words, rules.castling), nullptr};
  const auto view = std::make_shared<const hidden::View>(
      parse_hidden_position(words, rules.castling, rules.failed_capture));
  return {view->game().orthodox(), view};
}

std::vector<chess::Move> Subject::moves() const {
  if (!view) {
    const chess::MoveList legal = game.position().legal_moves();
    return {legal.begin(), legal.end()};
  }
  if (view->game().field().king_is_exposed())
    throw InputError("the game is over: a fall has exposed the " +
                     name_of(~game.position().side_to_move()) + " king");
  return view->game().legal_moves();
}

std::vector<chess::Move> Subject::choices(const std::vector<chess::Move>& wanted) const {
  std::vector<chess::Move> chosen = moves();
  if (view && view->side() != game.position().side_to_move())
    throw InputError("the values are " + name_of(~view->side()) +
                     "'s, who is to move and may not see them");
  const auto unwanted = [&](chess::Move move) {
    return std::find(wanted.begin(), wanted.end(), move) == wanted.end();
  };
  if (!std::all_of(chosen.begin(), chosen.end(), unwanted)) std::erase_if(chosen, unwanted);
  return chosen;
}

}  // namespace ajeeb::uci
