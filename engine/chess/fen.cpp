#include "engine/chess/fen.hpp"

#include "engine/text/encoding.hpp"
#include "engine/text/errors.hpp"
#include "engine/text/words.hpp"

namespace ajeeb::chess {
namespace {

bool is_orthodox(Square king, Square rook) {
  return file_of(king) == 4 && (file_of(rook) == 0 || file_of(rook) == 7);
}

std::string quote_first(std::string_view text) {
  return text::quote(text.substr(0, text::first_character(text).length));
}

void parse_rank(std::string_view squares, int rank, Placement& placement) {
  const auto wrong_length = [&] {
    return InputError("rank " + std::to_string(rank + 1) + " does not have 8 squares");
  };
  int file = 0;
  for (; !squares.empty(); squares.remove_prefix(1)) {
    const char c = squares.front();
    if (file >= 8) throw wrong_length();
    if (c >= '1' && c <= '8') {
      file += c - '0';
    } else if (const auto piece = parse_any_piece(c)) {
      placement[make_square(file++, rank)] = *piece;
    } else {
      throw InputError(quote_first(squares) + " is not a piece");
    }
  }
  if (file != 8) throw wrong_length();
}

Color parse_side(std::string_view field) {
  if (field.empty() || field == "w" || field == "W") return Color::white;
  if (field == "b" || field == "B") return Color::black;
  throw InputError("the side to move is " + text::quote(field) + ", not w or b");
}

Color side_of_right(char letter) {
  return text::lower(letter) == letter ? Color::black : Color::white;
}

/// The rook that one letter of the castling field stands for, if there is such a rook.
Bitboard parse_castling_right(char letter, const Setup& setup, Castling castling) {
  const char wing = text::lower(letter);
  const Color color = side_of_right(letter);
  const Bitboard rooks = setup.squares_of(make_piece(color, PieceType::rook)) & back_rank(color);
  if (wing >= 'a' && wing <= 'h') return rooks & Bitboard::file(wing - 'a');
  const Bitboard kings = setup.squares_of(make_piece(color, PieceType::king));
  if (rooks.empty() || kings.empty()) return {};

  const Square rook = wing == 'k' ? rooks.last() : rooks.first();
  const bool on_that_wing = (rook > kings.first()) == (wing == 'k');
  const bool allowed = castling == Castling::chess960 || is_orthodox(kings.first(), rook);
  return on_that_wing && allowed ? Bitboard(rook) : Bitboard();
}

Square parse_en_passant(std::string_view field) {
  if (field.empty() || field == "-") return Square::none;
  if (const auto square = parse_square(field)) return *square;
  throw InputError(text::quote(field) + " is not an en passant square");
}

int parse_counter(std::string_view field, int least) {
  constexpr int most = 1'000'000;
  if (field.empty() || field == "-") return least;
  const auto count = text::to_integer(field);
  if (!count || *count < 0 || *count > most) {
    throw InputError(text::quote(field) + " is not a count of moves");
  }
  return std::max(least, static_cast<int>(*count));
}

Setup parse_setup(std::string_view fen, Castling castling) {
  text::Words fields(fen);
  Setup setup;
  setup.placement = parse_placement(fields.next());
  for (const Piece piece : setup.placement.values) {
    if (is_checker(piece))
      throw InputError(text::quote(std::string{letter_of(piece)}) + " is not a piece");
  }
  setup.side_to_move = parse_side(fields.next());
  const std::string_view rights = fields.next();
  if (const auto at = rights.find_first_not_of("KQABCDEFGHkqabcdefgh-"); at < rights.size())
    throw InputError(quote_first(rights.substr(at)) + " is not a castling right");
  for (const char letter : rights) {
    if (letter != '-') setup.castling_rooks |= parse_castling_right(letter, setup, castling);
  }
  setup.en_passant = parse_en_passant(fields.next());
  setup.halfmove_clock = parse_counter(fields.next(), 0);
  setup.fullmove_number = parse_counter(fields.next(), 1);
  if (!fields.done()) throw InputError(text::quote(fields.rest()) + " follows the last field");
  return setup;
}

std::string castling_field(const Board& board) {
  std::string field;
  for (const Color color : colors) {
    const Square king = board.king[color];
    std::string letters;
    for (const Square rook : board.castling_rooks& back_rank(color)) {
      const char wing = rook > king ? 'k' : 'q';
      const char letter = is_orthodox(king, rook) ? wing : name_of(rook)[0];
      letters.insert(letters.begin(), color == Color::white ? text::upper(letter) : letter);
    }
    field += letters;
  }
  return field.empty() ? "-" : field;
}

}  // namespace

Placement parse_placement(std::string_view field) {
  const auto ranks = text::split(field, '/');
  if (ranks.size() != 8) throw InputError("it does not have 8 ranks with / between them");
  Placement placement = empty_placement;
  int rank = 8;
  for (const std::string_view squares : ranks) parse_rank(squares, --rank, placement);
  return placement;
}

Position parse_fen(std::string_view fen, Castling castling) {
  try {
    return Position(parse_setup(fen, castling));
  } catch (const InputError& error) {
    throw InputError("bad FEN " + text::quote(fen) + ": " + error.what());
  }
}

Position parse_start(std::string_view fen, Castling otherwise) {
  // Where both readings give a right, they give the same one.
  const Setup setup = parse_setup(fen, Castling::chess960);
  const Position position(setup);
  text::Words fields(fen);
  fields.next();
  fields.next();
  for (const char letter : fields.next()) {
    if (letter == '-') continue;
    const Bitboard rook = parse_castling_right(letter, setup, Castling::chess960);
    if ((rook & position.board().castling_rooks).empty())
      return Position(parse_setup(fen, otherwise));
  }
  return position;
}

std::string to_fen(const Placement& placement) {
  std::string field;
  for (int rank = 7; rank >= 0; --rank) {
    for (const Square square : Bitboard::rank(rank)) {
      if (placement[square] != Piece::none) {
        field += letter_of(placement[square]);
      } else if (!field.empty() && text::is_digit(field.back())) {
        ++field.back();
      } else {
        field += '1';
      }
    }
    if (rank > 0) field += '/';
  }
  return field;
}

std::string to_fen(const Position& position) {
  const Square en_passant = position.board().en_passant;
  return text::join(
      {to_fen(position.placement()), position.side_to_move() == Color::white ? "w" : "b",
       castling_field(position.board()), en_passant == Square::none ? "-" : name_of(en_passant),
       std::to_string(position.halfmove_clock()), std::to_string(position.fullmove_number())},
      " ");
}

std::string to_diagram(const Placement& placement) {
  std::string diagram;
  for (int rank = 7; rank >= 0; --rank) {
    diagram += std::to_string(rank + 1) + ' ';
    for (const Square square : Bitboard::rank(rank))
      diagram += {' ', placement[square] == Piece::none ? '.' : letter_of(placement[square])};
    diagram += '\n';
  }
  return diagram + "   a b c d e f g h";
}

}  // namespace ajeeb::chess
