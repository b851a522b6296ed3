#pragma once

#include "bridge/sensor/camera/program/appearance.hpp"
#include "bridge/sensor/camera/program/occlusion.hpp"

namespace ajeeb::sensor::camera {

/// Turns pictures of one board into readings. It follows the board if that is nudged, and learns
/// the pieces' looks from the positions that it is told of. It does no I/O.
class BoardReader {
 public:
  enum class View : std::uint8_t {
    dark,
    no_board,
    unknown_position,  ///< It has yet to learn the pieces, and they do not stand as expected.
    occluded,          ///< In part.
    clear
  };

  /// Without `corners`, it looks for the board.
  explicit BoardReader(const std::optional<Corners>& corners);

  /// The positions that the board is likeliest to show, the likeliest first.
  void expect(std::vector<Layout> layouts) { expected_ = std::move(layouts); }

  /// What has the pieces' colours is a hand only if it is as large as `least_hand`.
  /// With `HandSize::fingers`, each picture is taken to be of another moment, so what has not moved
  /// since the one before is no hand.
  View look(const cv::Mat3b& picture, HandSize least_hand);
  /// Looks for the board anew, which takes as long as many looks. Returns whether it has found it
  /// in another place.
  bool search(const cv::Mat3b& picture);
  /// It learns the pieces again.
  void set_corners(const Corners& corners);

  // After a view that is clear or occluded: whether any square differs from the look before, or
  // from the latest reading.
  [[nodiscard]] bool has_moved(Bitboard squares = chess::all_squares) const;
  [[nodiscard]] bool has_changed() const { return has_changed_; }

  /// After a view that is clear or occluded. The next reading tells what has changed since this
  /// one.
  Reading take_reading();
  /// The latest reading was of this position.
  void learn(const Layout& layout);
  /// A person says that the board is in full view, and shows this position. All else is forgotten.
  void relearn(const Layout& layout);

  [[nodiscard]] const std::optional<Grid>& grid() const { return grid_; }
  /// If not, the next look that shows an expected position is learnt from.
  [[nodiscard]] bool knows_pieces() const { return reference_.has_value(); }
  /// True once after it has learnt pieces of which White's are the darker.
  bool take_swapped_sides() { return std::exchange(sides_look_swapped_, false); }
  /// Of the latest view.
  [[nodiscard]] Bitboard occluded() const { return occluded_; }

 private:
  bool locate(const cv::Mat3b& picture);
  bool learn_expected();
  void find_hands(HandSize least);
  void mark_occlusion(HandSize least);
  void widen_occlusion();
  [[nodiscard]] bool has_vacated_square() const;
  [[nodiscard]] bool occlusion_looks_like_pieces() const;
  [[nodiscard]] std::optional<Grid> oriented(Grid grid, const cv::Mat3b& picture) const;
  [[nodiscard]] float change_of(Square square) const;
  [[nodiscard]] bool shows_new_set_up() const;

  std::optional<Grid> grid_;
  bool located_ = false;  ///< The grid has been seen to fit the board's lines.
  bool given_ = false;    ///< A person has said which corner is which.
  bool sides_look_swapped_ = false;
  std::vector<Layout> expected_;
  std::optional<Layout> stated_;
  Appearance appearance_;
  Layout learnt_ = chess::empty_placement;

  Foreground previous_;
  // Of the latest view.
  Foreground foreground_;
  Features features_;
  cv::Mat1f change_;
  bool has_changed_ = false;
  chess::BySquare<float> occlusion_{};
  Bitboard occluded_;

  /// Each square as it was in the latest reading that showed it.
  std::optional<Foreground> reference_;
  Features features_read_;
  Bitboard squares_read_;
};

}  // namespace ajeeb::sensor::camera
