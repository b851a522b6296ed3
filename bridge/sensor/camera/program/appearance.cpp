#include "bridge/sensor/camera/program/appearance.hpp"

#include <opencv2/imgproc.hpp>

#include "bridge/sensor/camera/program/pixels.hpp"

namespace ajeeb::sensor::camera {
namespace {

/// The standard deviation, in pixels, of the Gaussian that weights a square's middle.
constexpr double window_sigma = 4.5;
/// The occupancy at which a square is as likely to hold a piece as not.
constexpr float half_occupied = 0.33F;
// The cost of supposing the opposite, for each unit of occupancy below and above that threshold.
constexpr Cost cost_of_absence = 30;
constexpr Cost cost_of_presence = 24;
constexpr Cost most_if_occluded = contradiction - 0.5F;
/// A floor for the variance of a side's colour, which a few examples would underestimate.
const cv::Vec3f least_variance(squared(0.12F), squared(0.06F), squared(0.06F));

/// A Gaussian's weights over a square's interior. They add up to 1.
const cv::Mat1f& central_window() {
  static const cv::Mat1f weights = [] {
    const cv::Mat1f row =
        cv::getGaussianKernel(interior_of(Square::a1).width, window_sigma, CV_32F);
    return cv::Mat1f(row * row.t());
  }();
  return weights;
}

// The pixels around a piece count as covered too, so those least like the board weigh most.
cv::Vec3f colour_of_cover(const Foreground& foreground, Square square) {
  const cv::Rect area = interior_of(square);
  cv::Vec3f sum;
  float total = 1e-9F;
  for (int y = 0; y < area.height; ++y) {
    for (int x = 0; x < area.width; ++x) {
      const cv::Point at = area.tl() + cv::Point(x, y);
      const float weight = central_window()(y, x) * foreground.cover(at) *
                           ramp(static_cast<float>(cv::norm(foreground.residual(at))), 0, 0.4F);
      sum += weight * logarithm(foreground.colour(at));
      total += weight;
    }
  }
  return opponent(sum / total);
}

/// The share of the line between two squares that something lies across.
float bridging(const cv::Mat1f& cover, Square square, cv::Point towards) {
  const cv::Rect area = interior_of(square);
  const cv::Point along(std::abs(towards.y), std::abs(towards.x));
  const cv::Point first(towards.x > 0 ? area.br().x - 1 : area.x,
                        towards.y > 0 ? area.br().y - 1 : area.y);
  const cv::Point across = towards * (square_pixels - area.width + 1);
  float sum = 0;
  for (int step = 0; step < area.width; ++step)
    sum += std::min(cover(first + along * step), cover(first + along * step + across));
  return sum / static_cast<float>(area.width);
}

float overhang_on(const Foreground& foreground, const Features& features, Square square) {
  float most = 0;
  for (const cv::Point towards : {cv::Point(1, 0), {-1, 0}, {0, 1}, {0, -1}}) {
    const int file = file_of(square) + towards.x;
    const int rank = rank_of(square) + towards.y;
    if (!chess::on_board(file, rank)) continue;
    const float lead =
        features[chess::make_square(file, rank)].occupancy - features[square].occupancy;
    most = std::max(most, ramp(bridging(foreground.cover, square, towards), 0.15F, 0.4F) *
                              ramp(lead, -0.3F, 0));
  }
  return most;
}

bool look_alike(const SquareFeatures& one, const SquareFeatures& other) {
  return std::abs(one.occupancy - other.occupancy) < 0.15F &&
         cv::norm(one.colour - other.colour) < 0.15;
}

}  // namespace

float central_mean(const cv::Mat1f& values, Square square) {
  return static_cast<float>(values(interior_of(square)).dot(central_window()));
}

Features measure_squares(const Foreground& foreground) {
  Features features;
  for (const Square square : chess::all_squares) {
    features[square] = {.occupancy = central_mean(foreground.cover, square),
                        .colour = colour_of_cover(foreground, square)};
  }
  for (const Square square : chess::all_squares)
    features[square].overhang = overhang_on(foreground, features, square);
  return features;
}

void Appearance::Gaussian::add(const cv::Vec3f& colour) {
  constexpr float memory = 200;
  weight = std::min(weight + 1, memory);
  const cv::Vec3f off = colour - mean;
  mean += off / weight;
  variance += (off.mul(colour - mean) - variance) / weight;
}

float Appearance::Gaussian::distance_to(const cv::Vec3f& colour) const {
  const cv::Vec3f off = colour - mean;
  return std::sqrt(off.dot(quotient(off, variance + least_variance)));
}

void Appearance::learn_colours(const Features& features, const Layout& layout, Bitboard squares) {
  for (const Square square : squares) {
    if (layout[square] != Piece::none && features[square].occupancy > 0.3F)
      sides_[color_of(layout[square])].add(features[square].colour);
  }
}

void Appearance::learn_squares(const Features& features, const Layout& layout, Bitboard squares) {
  for (const Square square : squares) examples_[square] = {layout[square], features[square]};
}

float Appearance::distance_to_pieces(const cv::Vec3f& colour) const {
  return std::min(sides_[chess::Color::white].distance_to(colour),
                  sides_[chess::Color::black].distance_to(colour));
}

// Linear discriminant analysis, with the channels taken to be independent.
Cost Appearance::white_over_black(const cv::Vec3f& colour) const {
  const Gaussian& white = sides_[chess::Color::white];
  const Gaussian& black = sides_[chess::Color::black];
  if (white.weight == 0 || black.weight == 0) return 0;
  const cv::Vec3f direction =
      quotient(white.mean - black.mean, (white.variance + black.variance) / 2 + least_variance);
  // However different the sides' colours are, a colour halfway between them is uncertain.
  const float at_mean = direction.dot(white.mean - black.mean) / 2;
  return direction.dot(colour - (white.mean + black.mean) / 2) * certain /
         std::max(at_mean, certain);
}

SquareEvidence Appearance::judge(const SquareFeatures& features, Square square) const {
  const float excess = features.occupancy - half_occupied;
  const Cost absent = std::max(-excess, 0.F) * cost_of_absence;
  const Cost present = std::max(excess, 0.F) * cost_of_presence * (1 - 0.7F * features.overhang);
  const Cost white_lead = white_over_black(features.colour) *
                          ramp(features.occupancy, 0.15F, 0.5F) * (1 - 0.3F * features.overhang);
  SquareEvidence evidence{.empty = std::min(present, certain),
                          .white = std::min(absent + std::max(-white_lead, 0.F), certain),
                          .black = std::min(absent + std::max(white_lead, 0.F), certain)};

  if (const auto& example = examples_[square]; example && look_alike(example->features, features)) {
    Cost& of_side =
        color_of(example->piece) == chess::Color::white ? evidence.white : evidence.black;
    (example->piece == Piece::none ? evidence.empty : of_side) = 0;
  }
  return evidence;
}

// Skin can look like the bare board, so a bare look counts only where little of the square is
// covered. A piece that has just been put down is seen as part of the hand, but has a piece's
// colour.
SquareEvidence Appearance::judge_occluded(const SquareFeatures& features, Square square,
                                          float share) const {
  const SquareEvidence plain = judge(features, square);
  const Cost most_if_bare = most_if_occluded * ramp(share, 0.8F, 0.3F);
  const float distance = distance_to_pieces(features.colour);
  const Cost most_if_piece =
      most_if_occluded * ramp(distance, 3, 2) * ramp(features.occupancy, 0.4F, 0.6F);
  const Cost most = plain.empty > 0 ? most_if_piece : most_if_bare;
  return {.empty = std::min(plain.empty, most),
          .white = std::min(plain.white, most),
          .black = std::min(plain.black, most),
          .if_changed = certain,
          .hidden = true};
}

}  // namespace ajeeb::sensor::camera
