#include "bridge/games/chess_descriptions.hpp"

#include "engine/chess/notation.hpp"

namespace ajeeb::games {
namespace {

using MoveKind = chess::Move::Kind;

/// The piece's square is spoken whenever SAN would need its file or its rank.
std::string in_words(const chess::Position& position, chess::Move move) {
  if (move.kind() == MoveKind::castling)
    return wing_of(move) == chess::Wing::king_side ? "castles kingside" : "castles queenside";

  const chess::PieceType type = type_of(position.piece_on(move.from()));
  chess::MovePattern alike{.type = type, .to = move.to()};
  if (move.kind() == MoveKind::promotion) alike.promotion = move.promotion();

  std::string words = name_of(type);
  if (alike.moves_in(position).size() > 1) words += " on " + name_of(move.from());
  words += (position.is_capture(move) ? " takes " : " to ") + name_of(move.to());
  if (move.kind() == MoveKind::en_passant) words += " en passant";
  if (alike.promotion) words += ", and becomes a " + name_of(*alike.promotion);
  return words;
}

}  // namespace

MoveDescription describe_move(const chess::Position& position, chess::Move move, Checks checks) {
  MoveDescription description{.move = to_uci(move, chess::Castling::orthodox),
                              .written = to_san(position, move),
                              .spoken = in_words(position, move)};
  description.path = {description.move.substr(0, 2), description.move.substr(2, 2)};
  description.plain = description.path[0] + '-' + description.path[1];
  if (move.kind() == MoveKind::castling) description.other_end = name_of(move.to());
  if (move.kind() == MoveKind::promotion) {
    description.becomes = letter_of(make_piece(position.side_to_move(), move.promotion()));
    description.plain += {'=', text::upper(description.becomes.front())};
  }

  if (checks == Checks::left_out)
    description.written.resize(description.written.find_last_not_of("+#") + 1);
  if (description.written.ends_with('+')) description.spoken += ", check";
  return description;
}

}  // namespace ajeeb::games
