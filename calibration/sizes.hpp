// How a robot is built: its mechanism, and the measurements that this needs.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>
#include <vector>

namespace ajeeb::calibration {

enum class Mechanism : std::uint8_t {
  polar,          ///< It turns and reaches, and its third joint lifts straight up.
  parallel_link,  ///< Both links are driven from the base, and the hand stays level.
  articulated,    ///< Each servo turns its link against the one before.
  scara,          ///< Two joints in the plane, and a lift.
  gantry,
  under_board  ///< A gantry whose magnet slides the pieces from below.
};
inline constexpr std::array<std::string_view, 6> mechanism_names = {
    "polar", "parallel-link", "articulated", "scara", "gantry", "under-board"};

constexpr bool runs_grbl(Mechanism mechanism) {
  return mechanism == Mechanism::gantry || mechanism == Mechanism::under_board;
}

[[nodiscard]] std::string_view joint_name(Mechanism mechanism, std::size_t joint);

/// In millimetres. `size_fields` says what each is.
struct Sizes {
  double square = 38;
  double tallest_piece = 60;
  double piece_base = 24;

  double shoulder_height = 0;
  double upper_arm = 0;
  double forearm = 0;
  double offset = 0;
  double hand = 0;
  double lift_per_degree = 0;

  double travel_x = 0;
  double travel_y = 0;
  double travel_z = 0;
  double feed = 0;
  double lag = 0;

  [[nodiscard]] double travel(std::size_t axis) const {
    return std::array{travel_x, travel_y, travel_z}.at(axis);
  }
  /// How far a piece is lifted to pass over the tallest, with room for an error in teaching.
  [[nodiscard]] double lift() const { return 1.15 * tallest_piece + 8; }
  /// How near to another's middle a piece that is slid may be sent.
  [[nodiscard]] double sliding_clearance() const { return piece_base + lag + 1.5; }
  bool operator==(const Sizes&) const = default;
};

struct SizeField {
  std::string_view name;
  std::string_view label;
  double Sizes::*value;
  double least;
  double most;
};

/// Those that a mechanism needs. A polar arm needs none.
[[nodiscard]] std::vector<SizeField> size_fields(Mechanism mechanism);

}  // namespace ajeeb::calibration
