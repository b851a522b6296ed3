#pragma once

#include "bridge/sensor/camera/program/foreground.hpp"

namespace ajeeb::sensor::camera {

/// What one square looks like.
struct SquareFeatures {
  float occupancy = 0;  ///< How much of its middle is covered, from 0 to 1.
  /// From 0 to 1: how likely it is that the cover is only the top of a piece on the next square.
  float overhang = 0;
  cv::Vec3f colour;  ///< The colour of the cover, as logarithms in opponent colours.
};
using Features = chess::BySquare<SquareFeatures>;

[[nodiscard]] Features measure_squares(const Foreground& foreground);
/// The mean of `values` over the middle of a square.
[[nodiscard]] float central_mean(const cv::Mat1f& values, Square square);

/// What this set's pieces look like on this board, learnt from positions that are known.
class Appearance {
 public:
  /// Later examples count for more, so that the model follows changes in the light.
  void learn_colours(const Features& features, const Layout& layout, Bitboard squares);
  /// A stain, a glare or an odd piece is learnt with the square that it is on.
  void learn_squares(const Features& features, const Layout& layout, Bitboard squares);

  /// The distance to the nearer of the two sides' colours, in standard deviations.
  [[nodiscard]] float distance_to_pieces(const cv::Vec3f& colour) const;

  /// Turns `features` into evidence about the square's contents.
  [[nodiscard]] SquareEvidence judge(const SquareFeatures& features, Square square) const;
  /// The same for a square of which a hand seems to cover `share`. The evidence is weak.
  [[nodiscard]] SquareEvidence judge_occluded(const SquareFeatures& features, Square square,
                                              float share) const;

 private:
  /// The mean and variance of a side's colour.
  struct Gaussian {
    float weight = 0;
    cv::Vec3f mean;
    cv::Vec3f variance;

    void add(const cv::Vec3f& colour);
    /// Mahalanobis distance.
    [[nodiscard]] float distance_to(const cv::Vec3f& colour) const;
  };

  /// What a square was last known to hold, and how that looked.
  struct Example {
    Piece piece = Piece::none;
    SquareFeatures features;
  };

  [[nodiscard]] Cost white_over_black(const cv::Vec3f& colour) const;

  chess::ByColor<Gaussian> sides_;
  chess::BySquare<std::optional<Example>> examples_;
};

}  // namespace ajeeb::sensor::camera
