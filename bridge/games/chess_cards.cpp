#include "bridge/games/chess_cards.hpp"

#include "engine/chess/notation.hpp"

namespace ajeeb::games {
namespace {

using MoveKind = chess::Move::Kind;

/// The origin is spoken where SAN needs any of it.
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

MoveCard card_of(const chess::Position& position, chess::Move move, Checks checks) {
  MoveCard card{.move = to_uci(move, chess::Castling::orthodox),
                .written = to_san(position, move),
                .spoken = in_words(position, move)};
  card.path = {card.move.substr(0, 2), card.move.substr(2, 2)};
  card.plain = card.path[0] + '-' + card.path[1];
  if (move.kind() == MoveKind::castling) card.other_end = name_of(move.to());
  if (move.kind() == MoveKind::promotion) {
    card.becomes = letter_of(make_piece(position.side_to_move(), move.promotion()));
    card.plain += {'=', text::upper(card.becomes.front())};
  }

  if (checks == Checks::left_out) card.written.resize(card.written.find_last_not_of("+#") + 1);
  if (card.written.ends_with('+')) card.spoken += ", check";
  return card;
}

}  // namespace ajeeb::games
