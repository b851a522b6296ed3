#include "bridge/sensor/camera/program/board_reader.hpp"

#include "bridge/sensor/camera/program/board_finder.hpp"
#include "bridge/sensor/camera/program/pixels.hpp"

namespace ajeeb::sensor::camera {
namespace {

/// A picture whose pixels are darker than this on average is mostly noise.
constexpr double least_brightness = 8;
/// In squares. If the grid followed every small change of the fit, still pieces would seem to move.
constexpr float least_shift = 0.04F;
/// The least `agreement` with which the pieces are taken to stand as expected.
constexpr float least_agreement = 0.85F;

// Thresholds for the fraction of a square's middle that has changed: noise, more than noise, a
// clear change, and a piece that has come or gone.
constexpr float no_change = 0.08F;
constexpr float least_change = 0.2F;
constexpr float plain_change = 0.3F;
constexpr float whole_change = 0.65F;
/// The cost of supposing that a piece which looks wholly changed has only been adjusted.
constexpr Cost cost_of_adjusting = 4;
/// In standard deviations. A colour further than this from both sides' colours is not a piece.
constexpr float piece_distance = 2.2F;

/// How well the covered squares match `layout`. Of all pairs of an occupied and an empty square, it
/// is the fraction in which the occupied square is the more covered.
float agreement(const Features& features, const Layout& layout) {
  const Bitboard taken = occupied(layout);
  int in_order = 0;
  for (const Square full : taken) {
    for (const Square bare : ~taken)
      in_order += static_cast<int>(features[full].occupancy > features[bare].occupancy + 0.1F);
  }
  return static_cast<float>(in_order) /
         static_cast<float>(std::max(taken.count() * (~taken).count(), 1));
}

/// Whether the pieces that `layout` has as White's are the brighter ones.
bool white_is_brighter(const Features& features, const Layout& layout) {
  chess::ByColor<std::vector<float>> values;
  for (const Square square : occupied(layout))
    values[color_of(layout[square])].push_back(features[square].colour[0]);
  return quantile(values[chess::Color::white], 0.5F) > quantile(values[chess::Color::black], 0.5F);
}

void copy_square(const Foreground& from, Foreground& to, Square square) {
  const cv::Rect area = area_of(square);
  from.residual(area).copyTo(to.residual(area));
  from.cover(area).copyTo(to.cover(area));
  for (std::size_t index = 0; index < from.lines.size(); ++index) {
    if (cv::Rect2f(area).contains(from.lines[index].at)) to.lines[index] = from.lines[index];
  }
}

}  // namespace

void BoardReader::set_corners(const Corners& corners) {
  grid_.emplace(corners);
  given_ = true;
  located_ = false;
  appearance_ = {};
  reference_.reset();
}

BoardReader::View BoardReader::look(const cv::Mat3b& picture, HandSize least_hand) {
  const cv::Scalar mean = cv::mean(picture);
  if (mean[0] + mean[1] + mean[2] < 3 * least_brightness) return View::dark;
  if (!locate(picture)) return View::no_board;
  previous_ = std::exchange(foreground_, find_foreground(grid_->rectify(picture)));
  features_ = measure_squares(foreground_);
  if (!reference_ && !learn_expected()) return View::unknown_position;

  change_ = measure_change(*reference_, foreground_);
  find_hands(least_hand);
  has_changed_ = false;
  for (const Square square : chess::all_squares) has_changed_ |= change_of(square) > least_change;
  return occluded_.any() ? View::occluded : View::clear;
}

float BoardReader::change_of(Square square) const {
  return std::max(central_mean(change_, square),
                  std::abs(features_[square].occupancy - central_mean(reference_->cover, square)));
}

bool BoardReader::has_moved(Bitboard squares) const {
  const cv::Mat1f motion = measure_change(previous_, foreground_);
  for (const Square square : squares) {
    if (central_mean(motion, square) > least_change) return true;
  }
  return false;
}

void BoardReader::find_hands(HandSize least) {
  mark_occlusion(HandSize::fingers);
  if (occluded_.empty()) return;
  if (least == HandSize::fingers) {
    if (!has_moved(occluded_)) occluded_ = {};
    widen_occlusion();
  } else if (occlusion_looks_like_pieces() ||
             (least == HandSize::forearm && has_vacated_square())) {
    mark_occlusion(least);
  }
  if (shows_new_set_up()) occluded_ = {};
}

void BoardReader::mark_occlusion(HandSize least) {
  constexpr float least_share = 0.15F;
  occlusion_ = find_occlusion(*reference_, foreground_, change_, least);
  occluded_ =
      squares_where(chess::all_squares, [&](Square at) { return occlusion_[at] > least_share; });
}

// A hand's outline is faint over pieces, so changed squares next to it may also be part of the
// hand.
void BoardReader::widen_occlusion() {
  constexpr float supposed_share = 0.4F;
  for (const Square square : neighbours(occluded_) & ~occluded_) {
    if (change_of(square) < plain_change) continue;
    occluded_ |= Bitboard(square);
    occlusion_[square] = supposed_share;
  }
}

bool BoardReader::has_vacated_square() const {
  for (const Square square : ~occluded_) {
    if (central_mean(reference_->cover, square) > features_[square].occupancy + 0.4F) return true;
  }
  return false;
}

bool BoardReader::occlusion_looks_like_pieces() const {
  float lead = 0;
  for (const Square square : occluded_) {
    const SquareFeatures& features = features_[square];
    const bool fits = features.occupancy > occlusion_[square] - 0.4F &&
                      (features.occupancy < 0.3F ||
                       appearance_.distance_to_pieces(features.colour) < piece_distance);
    lead += squared(occlusion_[square]) * (fits ? 1.F : -1.F);
  }
  return lead > 0;
}

bool BoardReader::locate(const cv::Mat3b& picture) {
  if (!grid_) return false;
  std::optional<Grid> aligned = align(*grid_, picture);
  // Given corners are trusted on a board whose lines are too faint to follow.
  if (!aligned) return !located_;
  const float shift = aligned->distance_to(*grid_);
  if (shift > 4 * least_shift) aligned = align(*aligned, picture).value_or(*aligned);
  if (shift > least_shift) grid_ = aligned;
  located_ = true;
  return true;
}

bool BoardReader::search(const cv::Mat3b& picture) {
  std::optional<Grid> found = find_board(picture);
  if (found) found = oriented(*found, picture);
  if (!found) return false;
  if (grid_ && (found->distance_to(*grid_) < 0.25F ||
                share_of_lines(*found, picture) < share_of_lines(*grid_, picture) - 0.01F))
    return false;
  grid_ = found;
  located_ = true;
  return true;
}

// A board that is known keeps its corners. Otherwise the pieces tell where a1 is.
std::optional<Grid> BoardReader::oriented(Grid grid, const cv::Mat3b& picture) const {
  std::vector<Grid> turns;
  turns.reserve(8);
  for (int turn = 0; turn < 4; ++turn) turns.push_back(grid = grid.turned());
  if (grid_ && (given_ || reference_)) {
    for (int turn = 0; turn < 4; ++turn) turns.push_back((grid = grid.turned()).mirrored());
    return std::ranges::min(turns, {}, [&](const Grid& one) { return one.distance_to(*grid_); });
  }
  std::optional<Grid> best;
  float best_score = -1;
  for (const Grid& candidate : turns) {
    const Features features = measure_squares(find_foreground(candidate.rectify(picture)));
    for (const Layout& layout : expected_) {
      const float score =
          agreement(features, layout) + (white_is_brighter(features, layout) ? 0.1F : 0);
      if (score <= best_score) continue;
      best = candidate;
      best_score = score;
    }
  }
  return best;
}

bool BoardReader::learn_expected() {
  if (const std::optional<Layout> stated = std::exchange(stated_, std::nullopt)) {
    appearance_.learn_colours(features_, *stated, chess::all_squares);
    appearance_.learn_squares(features_, *stated, chess::all_squares);
  } else {
    const auto match = [&](const Layout& layout) { return agreement(features_, layout); };
    const auto likeliest = std::ranges::max_element(expected_, {}, match);
    if (likeliest == expected_.end() || match(*likeliest) < least_agreement) return false;
    appearance_.learn_colours(features_, *likeliest, chess::all_squares);
    sides_look_swapped_ = given_ && !white_is_brighter(features_, *likeliest);
  }
  reference_ = {{}, foreground_.residual.clone(), foreground_.cover.clone(), foreground_.lines};
  squares_read_ = {};
  previous_ = foreground_;
  return true;
}

// Many pieces that are put back in their rows change as much of the picture as a hand does.
bool BoardReader::shows_new_set_up() const {
  constexpr int fewest_changes = 8;
  return std::ranges::any_of(expected_, [&](const Layout& layout) {
    if (differences(layout, learnt_).count() < fewest_changes) return false;
    for (const Square square : chess::all_squares) {
      if (appearance_.judge(features_[square], square).cost_of(layout[square]) >= contradiction)
        return false;
    }
    return true;
  });
}

Reading BoardReader::take_reading() {
  Reading reading;
  for (const Square square : chess::all_squares) {
    SquareEvidence& evidence = reading.squares[square];
    if (occluded_.contains(square)) {
      evidence = appearance_.judge_occluded(features_[square], square, occlusion_[square]);
      continue;
    }
    evidence = appearance_.judge(features_[square], square);
    const float change = change_of(square);
    evidence.if_changed = certain * (1 - ramp(change, no_change, plain_change));
    evidence.if_unchanged = cost_of_adjusting * ramp(change, plain_change, whole_change);
    copy_square(foreground_, *reference_, square);
  }
  has_changed_ = false;
  features_read_ = features_;
  squares_read_ = ~occluded_;
  return reading;
}

void BoardReader::learn(const Layout& layout) {
  appearance_.learn_colours(features_read_, layout, squares_read_);
  appearance_.learn_squares(features_read_, layout, squares_read_);
  learnt_ = layout;
}

void BoardReader::relearn(const Layout& layout) {
  appearance_ = {};
  reference_.reset();
  stated_ = learnt_ = layout;
}

}  // namespace ajeeb::sensor::camera
