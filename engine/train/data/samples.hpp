// Training data. docs/developers/training-formats.md has the file's format.
#pragma once

#include <cmath>
#include <filesystem>
#include <span>
#include <vector>

#include "engine/chess/position.hpp"
#include "engine/eval/nnue/checkers_network.hpp"

namespace ajeeb::train {

/// The score that means winning odds of e to 1 in chess. It is fitted to the results of self-play.
/// With any other number, the networks' scores would grow or shrink from one generation to the
/// next, and the search's margins and the levels would no longer suit them.
inline constexpr float chess_odds_scale = 170;

/// From the logarithm of the winning odds to the expected result.
inline float logistic(float x) { return 1 / (1 + std::exp(-x)); }

/// A quiet position from self-play, and how it turned out.
struct Sample {
  Sample() = default;
  Sample(const chess::Position& position, eval::Score for_white);
  Sample(const checkers::Position& position, eval::Score for_white);

  /// Calls `visit(piece, square)`.
  template <class Visit>
  void for_each_man(Visit visit) const {
    std::size_t index = 0;
    for (const chess::Square square : occupied) {
      visit(static_cast<chess::Piece>(pieces[index / 2] >> (index % 2 * 4) & 15), square);
      ++index;
    }
  }

  /// With no castling or en passant rights. Throws InputError.
  [[nodiscard]] chess::Position position() const;
  /// The board of that position, which is much quicker to make.
  [[nodiscard]] chess::Board board() const;
  [[nodiscard]] bool is_of_checkers() const {
    return is_checker(static_cast<chess::Piece>(pieces[0] & 15));
  }
  [[nodiscard]] checkers::Position checkers_position() const;

  /// White's expected result: the label, with `result_share` of the game's result mixed in.
  [[nodiscard]] float target(float result_share) const {
    return std::lerp(logistic(static_cast<float>(score + label_offset) / scale()),
                     static_cast<float>(half_points) / 2, result_share);
  }
  /// `expected` is White's expected result, from 0 to 1. Without this the label is the score.
  void set_label(float expected);
  /// The score that means winning odds of e to 1.
  [[nodiscard]] float scale() const {
    return is_of_checkers() ? eval::CheckersNetwork::scale : chess_odds_scale;
  }

  chess::Bitboard occupied;
  std::array<std::uint8_t, 16> pieces{};  ///< Four bits each, from a1 on.
  chess::ByColor<chess::Square> king{};
  std::int16_t score = 0;        ///< The search's, for White.
  std::uint8_t half_points = 0;  ///< White's result in the game.
  chess::Color side_to_move = chess::Color::white;
  std::int16_t label_offset = 0;  ///< The label as a score, less `score`.
};

/// Writes the whole file or nothing. Throws std::runtime_error.
void write_atomically(const std::filesystem::path& file, std::string_view bytes);

/// Version 1 of a shard, which holds single positions. Checkers is written so.
[[nodiscard]] std::string encode_samples(std::span<const Sample> samples);
/// Throws InputError, with a message that is to follow the file's name.
[[nodiscard]] std::vector<Sample> decode_samples(std::string_view bytes);

}  // namespace ajeeb::train
