#include "bridge/games/chess_variant.hpp"

#include "engine/chess/notation.hpp"
#include "engine/chess/typed_move.hpp"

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

std::vector<std::string> to_texts(const std::vector<chess::Move>& moves) {
  std::vector<std::string> texts;
  texts.reserve(moves.size());
  for (const chess::Move move : moves) texts.push_back(to_uci(move, chess::Castling::orthodox));
  return texts;
}

bool has_chess960_castling(const chess::Position& start) {
  const std::string fen = chess::to_fen(start);
  return text::split(fen, ' ').at(2).find_first_not_of("KQkq-") != std::string_view::npos;
}

Tags start_tags(const chess::Position& start) {
  const std::string fen = chess::to_fen(start);
  if (fen == chess::initial_fen) return {};
  Tags tags = {{"SetUp", "1"}, {"FEN", fen}};
  // Cute Chess accepts only this name, and programs that write "Chess960" accept it too.
  if (has_chess960_castling(start)) tags["Variant"] = "fischerandom";
  return tags;
}

chess::Square ChessVariant::checked() const {
  const chess::Position& now = position();
  return now.in_check() ? now.board().king[now.side_to_move()] : chess::Square::none;
}

std::vector<MoveDescription> ChessVariant::describe_legal_moves() const {
  std::vector<MoveDescription> descriptions;
  for (const chess::Move move : moves_on_offer())
    descriptions.push_back(describe_move(position(), move));
  return descriptions;
}

void ChessVariant::check_engine_move(std::string_view move) const {
  static_cast<void>(chess::parse_uci_move(position(), move));
}

std::string ChessVariant::read_move(std::string_view typed) const {
  return to_uci(read_typed_move(position(), typed), chess::Castling::orthodox);
}

}  // namespace ajeeb::games
