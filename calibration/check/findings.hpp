#pragma once

#include <functional>
#include <string>
#include <vector>

#include "calibration/draft.hpp"

namespace ajeeb::calibration {

/// A square, a slot, a bin or the rest pose.
struct TaughtPlace {
  TeachStep step;
  Pose pose;
};

/// Collects the problems that a mechanism's check finds in one draft, and makes the checks that all
/// mechanisms share.
class Findings {
 public:
  explicit Findings(const Draft& draft) : draft_(draft) {}

  [[nodiscard]] const std::vector<Problem>& problems() const { return problems_; }

  // The places that the draft gives.
  [[nodiscard]] std::vector<TaughtPlace> squares() const;
  [[nodiscard]] std::vector<TaughtPlace> slots() const;
  [[nodiscard]] std::vector<TaughtPlace> bins() const;

  /// Adds a problem that begins with the step's name, unless `fault` is empty.
  void note(Problem::Kind kind, const TeachStep& step, const std::string& fault);
  /// The same for one or more squares.
  void note(Problem::Kind kind, chess::Bitboard squares, const std::string& fault);
  /// Adds a problem for these squares, which have no pose, unless there are none.
  void note_missing(chess::Bitboard squares);

  /// Notes each slot or bin that is in the same place as a square or a slot, or is over the board.
  void check_apart(const std::function<bool(const Pose&, const Pose&)>& is_same_place,
                   const std::function<bool(const Pose&)>& is_over_board);

 private:
  const Draft& draft_;
  std::vector<Problem> problems_;
};

}  // namespace ajeeb::calibration
