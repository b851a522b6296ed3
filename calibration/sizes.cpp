#include "calibration/sizes.hpp"

namespace ajeeb::calibration {

std::string_view joint_name(Mechanism mechanism, std::size_t joint) {
  using Names = std::array<std::string_view, 6>;
  switch (mechanism) {
    case Mechanism::polar: return Names{"base", "reach", "height"}.at(joint);
    case Mechanism::scara:
      return Names{"shoulder", "elbow", "lift", "wrist", "roll", "yaw"}.at(joint);
    case Mechanism::gantry:
    case Mechanism::under_board: return Names{"x", "y", "z"}.at(joint);
    default: return Names{"base", "shoulder", "elbow", "wrist", "roll", "yaw"}.at(joint);
  }
}

std::vector<SizeField> size_fields(Mechanism mechanism) {
  const SizeField square{"square", "Width of a square", &Sizes::square, 5, 200};
  const SizeField tallest{"tallest_piece", "Height of the tallest piece", &Sizes::tallest_piece, 1,
                          300};
  const SizeField upper_arm{"upper_arm", "Shoulder to elbow", &Sizes::upper_arm, 20, 2000};
  const SizeField forearm{"forearm", "Elbow to wrist", &Sizes::forearm, 20, 2000};
  const SizeField travel_x{"travel_x", "Travel of X, as in $130", &Sizes::travel_x, 20, 5000};
  const SizeField travel_y{"travel_y", "Travel of Y, as in $131", &Sizes::travel_y, 20, 5000};
  const SizeField feed{"feed", "Speed, in millimetres a minute", &Sizes::feed, 10, 60'000};
  switch (mechanism) {
    case Mechanism::polar: return {};
    case Mechanism::scara:
      return {
          square,
          tallest,
          upper_arm,
          forearm,
          {"lift_per_degree", "Lift for a degree of its servo", &Sizes::lift_per_degree, 0.01, 10}};
    case Mechanism::gantry:
      return {square,
              tallest,
              travel_x,
              travel_y,
              {"travel_z", "Travel of Z, as in $132", &Sizes::travel_z, 10, 2000},
              feed};
    case Mechanism::under_board:
      return {square,   {"piece_base", "Width of the widest piece", &Sizes::piece_base, 1, 200},
              travel_x, travel_y,
              feed,     {"lag", "How far a piece trails the magnet", &Sizes::lag, 0, 20}};
    default:
      return {square,
              tallest,
              {"shoulder_height", "Shoulder above the board, negative if below",
               &Sizes::shoulder_height, -500, 1000},
              upper_arm,
              forearm,
              {"offset", "Base's axis to shoulder, plus wrist to grip, level", &Sizes::offset, -500,
               500},
              {"hand", "Wrist to grip, downwards", &Sizes::hand, 0, 500}};
  }
}

}  // namespace ajeeb::calibration
