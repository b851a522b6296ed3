// The numbering of the policy's inputs. A change here needs a newly trained policy.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

namespace ajeeb::policy {

using Input = std::uint16_t;

/// A block of inputs, with one for each combination of some small numbers.
template <std::size_t... Sizes>
struct Block {
  std::size_t first;

  [[nodiscard]] constexpr std::size_t end() const { return first + (Sizes * ...); }
  /// A number that is too large counts as the largest.
  template <class... Numbers>
  constexpr Input operator()(Numbers... numbers) const {
    std::size_t index = 0;
    ((index = index * Sizes + std::min(static_cast<std::size_t>(numbers), Sizes - 1)), ...);
    return static_cast<Input>(first + index);
  }
};

/// A score's size is told by how many of these it reaches.
inline constexpr std::array score_steps = {1,   8,   16,  28,  42,  60,  80,   105,  135,
                                           175, 230, 300, 400, 550, 750, 1050, 1600, 8000};
inline constexpr std::size_t losses = score_steps.size() + 1;
inline constexpr std::size_t scores = 2 * losses;

// In these tables 6 is a type of man, 7 is one or none, 12 is a man of either side, 64 is a square,
// and 2 is yes or no. All is seen from the mover's side of the board.

/// What is the same for all the moves of a position.
namespace of_position {
inline constexpr Block<12, 64> man_on_square{0};
inline constexpr Block<6, 64> last_move{man_on_square.end()};
inline constexpr Block<6, 64> own_last_move{last_move.end()};
inline constexpr Block<7, 7> last_victims{own_last_move.end()};
inline constexpr Block<12, 64> hanging_man{last_victims.end()};
inline constexpr Block<64> castling_rook{hanging_man.end()};
inline constexpr Block<2, 2> colour_and_check{castling_rook.end()};
inline constexpr Block<24> move_number{colour_and_check.end()};
inline constexpr Block<33> men_left{move_number.end()};
inline constexpr Block<scores> best_score{men_left.end()};
inline constexpr Block<losses> lead_of_best_move{best_score.end()};
inline constexpr Block<21> material_lead{lead_of_best_move.end()};
inline constexpr std::size_t count = material_lead.end();
}  // namespace of_position

namespace of_move {
inline constexpr Block<6, 64> origin{0};
inline constexpr Block<6, 64> destination{origin.end()};
inline constexpr Block<6, 15, 15> step{destination.end()};
inline constexpr Block<6, 7, 2> victim_and_check{step.end()};
inline constexpr Block<4, 4> kind_and_promotion{victim_and_check.end()};
inline constexpr Block<6, 6> exchange{kind_and_promotion.end()};

inline constexpr Block<losses, 2> static_loss{exchange.end()};
inline constexpr Block<losses, 2> resolved_loss{static_loss.end()};
inline constexpr Block<scores> resolved_score{resolved_loss.end()};
inline constexpr Block<16> place_by_score{resolved_score.end()};
inline constexpr Block<3> repetitions{place_by_score.end()};

/// The man, its least attacker, and the counts of attackers and defenders.
inline constexpr Block<6, 7, 3, 3> safety_before{repetitions.end()};
inline constexpr Block<6, 7, 3, 3> safety_after{safety_before.end()};
/// The mover, a man in its reach, whether that is hanging, and whether it was in reach before.
inline constexpr Block<6, 12, 2, 2> reaches{safety_after.end()};
inline constexpr Block<6, 12, 2> no_longer_reaches{reaches.end()};
/// A man, whether it was hanging, and whether it is now.
inline constexpr Block<12, 2, 2> hanging{no_longer_reaches.end()};
/// A man that the move's side attacks anew, or no longer, with another man than the mover.
inline constexpr Block<12, 2> discovered{hanging.end()};
/// The mover, the man in front, and the enemy behind it.
inline constexpr Block<6, 12, 6> x_ray{discovered.end()};
inline constexpr Block<6, 8, 8> mobility_before_and_after{x_ray.end()};

inline constexpr Block<6, 8, 15> from_enemy_king{mobility_before_and_after.end()};
inline constexpr Block<6, 8, 15> from_own_king{from_enemy_king.end()};
/// The squares beside the enemy king that the mover attacks, and those that its side does.
inline constexpr Block<6, 4, 6> king_attack{from_own_king.end()};
inline constexpr Block<6, 12, 5, 5> near_destination{king_attack.end()};
inline constexpr Block<6, 12, 3, 3> near_origin{near_destination.end()};
/// Whether each side has a pawn on the file: at the origin, and at the destination.
inline constexpr Block<6, 2, 2, 2, 2> files{near_origin.end()};
inline constexpr Block<8> passed_pawn{files.end()};

/// For each of the last four plies: the distances from where that man went, to both squares.
inline constexpr Block<4, 5, 5> from_earlier_move{passed_pawn.end()};
/// Whether the move crosses or takes the square that it left, and takes that very square.
inline constexpr Block<4, 6, 2> into_vacated_square{from_earlier_move.end()};
/// Whether that man attacks the origin, and the destination, and whether the mover will attack it.
inline constexpr Block<4, 2, 2, 2> contact_with_earlier_mover{into_vacated_square.end()};
inline constexpr Block<6, 6> recapture{contact_with_earlier_mover.end()};
/// The victim of the move, if it could have been taken at the last turn too.
inline constexpr Block<6> declined_capture{recapture.end()};
inline constexpr std::size_t count = declined_capture.end();
}  // namespace of_move

}  // namespace ajeeb::policy
