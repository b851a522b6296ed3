#pragma once

#include <bit>
#include <cstdint>

#include "engine/chess/types.hpp"

namespace ajeeb::chess {

/// A set of squares. A range-for visits them from a1 to h8.
class Bitboard {
 public:
  constexpr Bitboard() = default;
  constexpr explicit Bitboard(std::uint64_t bits) : bits_(bits) {}
  constexpr explicit Bitboard(Square square)
      : bits_(std::uint64_t{1} << static_cast<int>(square)) {}

  static constexpr Bitboard all() { return ~Bitboard(); }
  static constexpr Bitboard file(int file) { return Bitboard(0x0101010101010101ULL << file); }
  static constexpr Bitboard rank(int rank) { return Bitboard(0xFFULL << (8 * rank)); }

  [[nodiscard]] constexpr std::uint64_t bits() const { return bits_; }
  [[nodiscard]] constexpr bool any() const { return bits_ != 0; }
  [[nodiscard]] constexpr bool empty() const { return bits_ == 0; }
  [[nodiscard]] constexpr bool several() const { return (bits_ & (bits_ - 1)) != 0; }
  [[nodiscard]] constexpr int count() const { return std::popcount(bits_); }
  [[nodiscard]] constexpr bool contains(Square square) const {
    return (bits_ >> static_cast<int>(square) & 1) != 0;
  }
  [[nodiscard]] constexpr Square first() const {
    return static_cast<Square>(std::countr_zero(bits_));
  }
  [[nodiscard]] constexpr Square last() const { return Square::h8 - std::countl_zero(bits_); }

  /// Shifts every square by one king step, and drops those that would leave the board.
  template <int Step>
  [[nodiscard]] constexpr Bitboard shifted() const {
    constexpr int sideways = (Step + 9) % 8 - 1;
    constexpr Bitboard leaving = sideways == 0 ? Bitboard() : file(sideways > 0 ? 7 : 0);
    const std::uint64_t staying = bits_ & ~leaving.bits_;
    if constexpr (Step > 0) {
      return Bitboard(staying << Step);
    } else {
      return Bitboard(staying >> -Step);
    }
  }

  constexpr bool operator==(const Bitboard&) const = default;
  constexpr Bitboard operator~() const { return Bitboard(~bits_); }
  constexpr Bitboard operator&(Bitboard other) const { return Bitboard(bits_ & other.bits_); }
  constexpr Bitboard operator|(Bitboard other) const { return Bitboard(bits_ | other.bits_); }
  constexpr Bitboard operator^(Bitboard other) const { return Bitboard(bits_ ^ other.bits_); }
  constexpr Bitboard& operator&=(Bitboard other) { return *this = *this & other; }
  constexpr Bitboard& operator|=(Bitboard other) { return *this = *this | other; }
  constexpr Bitboard& operator^=(Bitboard other) { return *this = *this ^ other; }

  struct Iterator {
    std::uint64_t left;

    constexpr Square operator*() const { return Bitboard(left).first(); }
    constexpr void operator++() { left &= left - 1; }
    constexpr bool operator==(const Iterator&) const = default;
  };
  [[nodiscard]] constexpr Iterator begin() const { return {bits_}; }
  [[nodiscard]] static constexpr Iterator end() { return {0}; }

 private:
  std::uint64_t bits_ = 0;
};

inline constexpr Bitboard all_squares = Bitboard::all();
inline constexpr Bitboard light_squares{0x55AA55AA55AA55AAULL};

constexpr Bitboard back_rank(Color color) { return Bitboard::rank(relative_rank(color, 0)); }

}  // namespace ajeeb::chess
