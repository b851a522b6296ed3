#pragma once

#include <boost/describe.hpp>
#include <deque>
#include <optional>
#include <string>
#include <vector>

#include "bridge/games/game.hpp"
#include "bridge/robot/storage.hpp"

namespace ajeeb::robot {

using games::Layout;

/// One piece, picked up and put down.
struct Transfer {
  Piece piece;
  Place from;
  Place to;

  bool operator==(const Transfer&) const = default;
};

/// A piece that a person must supply, because it is neither on the board nor in a slot. If `wanted`
/// is none, it is a piece that they must take off, because there is no free slot and no bin.
struct PieceRequest {
  Square square = Square::none;
  Piece wanted = Piece::none;
  Piece replaces = Piece::none;

  bool operator==(const PieceRequest&) const = default;
};
BOOST_DESCRIBE_STRUCT(PieceRequest, (), (square, wanted, replaces))

/// The arm makes the transfers, and then a person carries out the requests. If those are to take
/// pieces off, another plan must follow.
struct Plan {
  std::deque<Transfer> transfers;
  std::vector<PieceRequest> requests;
};

/// The plan that turns `now` into `wanted`. Each has at most 32 pieces. A place is always emptied
/// before it is filled, and a piece that is already right is not touched.
[[nodiscard]] Plan make_plan(const Layout& now, const Storage& storage, const Layout& wanted);

/// Follows a plan one transfer at a time, and plans again only if the board or the goal changes.
/// Planning again at every step could bring back a piece that had just been set aside.
class PlanFollower {
 public:
  /// Returns nothing if only requests are left.
  [[nodiscard]] std::optional<Transfer> next_transfer(const Layout& now, const Storage& storage,
                                                      const Layout& wanted);

 private:
  Layout now_ = chess::empty_placement;
  Storage storage_;
  Layout wanted_ = chess::empty_placement;
  std::deque<Transfer> transfers_;
};

void apply(const Transfer& transfer, Layout& layout, Storage& storage);

/// "the white pawn from e2 to e4"
[[nodiscard]] std::string describe(const Transfer& transfer);
/// "take the white pawn off e8 and put a white queen on e8"
[[nodiscard]] std::string describe(const PieceRequest& request);

}  // namespace ajeeb::robot
