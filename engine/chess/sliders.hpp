#pragma once

// Bishop and rook attacks by table look-up.

#include <cstdint>
#include <vector>

#include "engine/chess/geometry.hpp"

// AMD's first two Zen generations have PEXT, but run it far slower than a multiplication.
#if defined(__BMI2__) && !defined(__znver1__) && !defined(__znver2__) && !defined(AJEEB_SLOW_PEXT)
#define AJEEB_HAS_PEXT
#include <immintrin.h>
#endif

namespace ajeeb::chess {

enum class Slide : std::uint8_t { diagonal, straight };

/// Magic bitboards: indexes the blockers by a multiplication, on any processor.
class MagicIndex {
 public:
  MagicIndex() = default;
  MagicIndex(Slide slide, Square square, Bitboard relevant);

  std::size_t operator()(Bitboard occupied) const {
    return static_cast<std::size_t>((occupied & relevant_).bits() * multiplier_ >> shift_);
  }

 private:
  Bitboard relevant_;
  std::uint64_t multiplier_ = 0;
  int shift_ = 0;
};

#ifdef AJEEB_HAS_PEXT
/// PEXT bitboards: indexes the blockers with one BMI2 instruction.
class PextIndex {
 public:
  PextIndex() = default;
  PextIndex(Slide /*slide*/, Square /*square*/, Bitboard relevant) : relevant_(relevant) {}

  std::size_t operator()(Bitboard occupied) const {
    return _pext_u64(occupied.bits(), relevant_.bits());
  }

 private:
  Bitboard relevant_;
};
using NativeIndex = PextIndex;
#else
using NativeIndex = MagicIndex;
#endif

template <class Index>
class SliderTable {
 public:
  explicit SliderTable(Slide slide);

  Bitboard operator()(Square from, Bitboard occupied) const {
    const Entry& entry = entries_[from];
    return entry.attacks[entry.index(occupied)];
  }

 private:
  struct Entry {
    Index index;
    const Bitboard* attacks = nullptr;
  };
  BySquare<Entry> entries_;
  BySquare<std::vector<Bitboard>> storage_;
};

// These are filled before `main`, so no other static initialiser may generate moves.
extern const SliderTable<NativeIndex> bishop_attacks;
extern const SliderTable<NativeIndex> rook_attacks;

[[nodiscard]] inline Bitboard attacks_of(Piece piece, Square from, Bitboard occupied) {
  switch (type_of(piece)) {
    case PieceType::pawn: return pawn_attacks[color_of(piece)][from];
    case PieceType::knight: return knight_attacks[from];
    case PieceType::bishop: return bishop_attacks(from, occupied);
    case PieceType::rook: return rook_attacks(from, occupied);
    case PieceType::queen: return bishop_attacks(from, occupied) | rook_attacks(from, occupied);
    case PieceType::king: break;
  }
  return king_attacks[from];
}

}  // namespace ajeeb::chess
