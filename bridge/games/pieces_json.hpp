// Squares and pieces as JSON: "e4", and a letter as in a FEN. No piece is an empty text.
#pragma once

#include <boost/json.hpp>

#include "engine/chess/types.hpp"

namespace ajeeb::chess {

inline void tag_invoke(boost::json::value_from_tag /*tag*/, boost::json::value& json,
                       Square square) {
  json = name_of(square);
}
inline boost::json::result<Square> tag_invoke(boost::json::try_value_to_tag<Square> /*tag*/,
                                              const boost::json::value& json) {
  const auto square = json.is_string() ? parse_square(json.get_string()) : std::nullopt;
  if (!square) return make_error_code(boost::json::error::unknown_name);
  return *square;
}

inline void tag_invoke(boost::json::value_from_tag /*tag*/, boost::json::value& json, Piece piece) {
  json = piece == Piece::none ? std::string() : std::string{letter_of(piece)};
}
inline boost::json::result<Piece> tag_invoke(boost::json::try_value_to_tag<Piece> /*tag*/,
                                             const boost::json::value& json) {
  return json.as_string().empty() ? Piece::none : parse_any_piece(json.as_string().front()).value();
}

}  // namespace ajeeb::chess
