#include "engine/chess/notation.hpp"

#include <optional>
#include <vector>

#include "engine/text/errors.hpp"
#include "engine/text/words.hpp"

namespace ajeeb::chess {
namespace {

using Kind = Move::Kind;

char capital_of(PieceType type) { return letter_of(make_piece(Color::white, type)); }

[[noreturn]] void refuse(const Position& position, std::string_view text, const char* fault) {
  throw InputError(text::quote(text) + " is " + fault + " in " + to_fen(position));
}

std::optional<Move> find_uci_move(const Position& position, std::string_view text) {
  const auto from = parse_square(text.substr(0, 2));
  if (!from) return std::nullopt;
  const std::string wanted = text::lower(text);
  for (const Move move : position.legal_moves()) {
    if (move.from() != *from) continue;
    if (wanted == to_uci(move, Castling::chess960) || wanted == to_uci(move, Castling::orthodox)) {
      return move;
    }
  }
  return std::nullopt;
}

/// The part of the origin square that SAN needs to tell `move` from others by the same kind of
/// piece.
std::string disambiguation(const Position& position, Move move) {
  Bitboard rivals;
  for (const Move other : position.legal_moves()) {
    if (other.to() == move.to() && other.from() != move.from() &&
        position.piece_on(other.from()) == position.piece_on(move.from())) {
      rivals |= Bitboard(other.from());
    }
  }
  if (rivals.empty()) return "";
  std::string origin = name_of(move.from());
  if ((rivals & Bitboard::file(file_of(move.from()))).empty()) return origin.substr(0, 1);
  if ((rivals & Bitboard::rank(rank_of(move.from()))).empty()) return origin.substr(1);
  return origin;
}

std::string san_without_check(const Position& position, Move move) {
  if (move.kind() == Kind::castling) return wing_of(move) == Wing::king_side ? "O-O" : "O-O-O";
  const PieceType type = type_of(position.piece_on(move.from()));
  std::string san;
  if (type != PieceType::pawn) {
    san = capital_of(type) + disambiguation(position, move);
  } else if (position.is_capture(move)) {
    san = name_of(move.from())[0];
  }
  if (position.is_capture(move)) san += 'x';
  san += name_of(move.to());
  if (move.kind() == Kind::promotion) san += {'=', capital_of(move.promotion())};
  return san;
}

std::vector<Move> moves_meant(const Position& position, std::string_view text) {
  const std::string bare = without_marks(text);
  const auto pattern = parse_pattern(bare);
  std::vector<Move> found = pattern ? pattern->moves_in(position) : std::vector<Move>();
  // B1c3 is a bishop's move before it is b1c3, and B1C3 the other way round.
  const bool in_capitals = bare.size() >= 4 && text::lower(bare[2]) != bare[2];
  if (!found.empty() && !in_capitals) return found;
  const auto squares = find_uci_move(position, bare);
  return squares ? std::vector{*squares} : found;
}

}  // namespace

std::string to_uci(Move move, Castling castling) {
  if (move == Move::none()) return "0000";
  Square to = move.to();
  if (move.kind() == Kind::castling && castling == Castling::orthodox &&
      file_of(move.from()) == 4) {
    to = castling_squares(move.from(), to).king;
  }
  std::string text = name_of(move.from()) + name_of(to);
  if (move.kind() == Kind::promotion) text += text::lower(capital_of(move.promotion()));
  return text;
}

Move parse_uci_move(const Position& position, std::string_view text) {
  if (const auto move = find_uci_move(position, text)) return *move;
  refuse(position, text, "not a legal move");
}

std::string to_san(const Position& position, Move move) {
  std::string san = san_without_check(position, move);
  const Position next = position.after(move);
  if (next.in_check()) san += next.legal_moves().empty() ? '#' : '+';
  return san;
}

std::string without_marks(std::string_view text) {
  std::string bare;
  for (const char c : text) {
    if (std::string_view("x:-=/()+#!?., ").find(c) == std::string_view::npos) bare += c;
  }
  if (bare.ends_with("ep")) bare.resize(bare.size() - 2);
  return bare;
}

std::optional<MovePattern> parse_pattern(std::string_view san) {
  MovePattern pattern;
  if (san.size() < 2) return std::nullopt;
  if (san.size() <= 3 && san.find_first_not_of("Oo0") == std::string_view::npos)
    return MovePattern{.castling = san.size() == 2 ? Wing::king_side : Wing::queen_side};
  if (const auto piece = parse_piece(san.front()); piece && color_of(*piece) == Color::white) {
    pattern.type = type_of(*piece);
    san.remove_prefix(1);
  }
  if (const auto piece = parse_piece(san.back())) {
    pattern.promotion = type_of(*piece);
    san.remove_suffix(1);
  }
  if (san.size() < 2 || san.size() > 4) return std::nullopt;
  const auto to = parse_square(san.substr(san.size() - 2));
  if (!to) return std::nullopt;
  pattern.to = *to;
  san.remove_suffix(2);

  if (san.empty() && pattern.type == PieceType::pawn) {
    pattern.origins = Bitboard::file(file_of(*to));
  }
  for (const char c : san) {
    if (c >= 'a' && c <= 'h') {
      pattern.origins &= Bitboard::file(c - 'a');
    } else if (c >= '1' && c <= '8') {
      pattern.origins &= Bitboard::rank(c - '1');
    } else {
      return std::nullopt;
    }
  }
  return pattern;
}

bool MovePattern::fits(const Position& position, Move move) const {
  if (move.kind() == Kind::castling) return castling == wing_of(move);
  const bool promotes = move.kind() == Kind::promotion;
  return move.to() == to && origins.contains(move.from()) &&
         type_of(position.piece_on(move.from())) == type &&
         (!promotion || (promotes && move.promotion() == *promotion));
}

std::vector<Move> MovePattern::moves_in(const Position& position) const {
  std::vector<Move> found;
  for (const Move move : position.legal_moves()) {
    if (fits(position, move)) found.push_back(move);
  }
  return found;
}

std::optional<Move> find_move(const Position& position, std::string_view text) {
  const std::vector<Move> found = moves_meant(position, text);
  return found.size() == 1 ? std::optional(found.front()) : std::nullopt;
}

Move parse_move(const Position& position, std::string_view text) {
  const std::vector<Move> found = moves_meant(position, text);
  if (found.empty()) refuse(position, text, "not a legal move");
  if (found.size() > 1 && found.front().kind() != Kind::promotion)
    refuse(position, text, "ambiguous");
  if (found.size() > 1)
    refuse(position, text, "ambiguous (write a promotion in full, like exd8=Q)");
  return found.front();
}

}  // namespace ajeeb::chess
