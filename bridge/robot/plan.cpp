#include "bridge/robot/plan.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <tuple>

#include "engine/chess/bitboard.hpp"

namespace ajeeb::robot {
namespace {

using chess::Bitboard;
using games::occupied;

int squared_distance(Square a, Square b) {
  const int files = file_of(a) - file_of(b);
  const int ranks = rank_of(a) - rank_of(b);
  return files * files + ranks * ranks;
}

class Planner {
 public:
  Planner(const Layout& now, Storage storage, const Layout& wanted)
      : board_(now),
        storage_(std::move(storage)),
        wanted_(wanted),
        misplaced_(games::differences(now, wanted) & occupied(now)),
        unfilled_(games::differences(now, wanted) & occupied(wanted)) {}

  Plan plan() {
    pair_up([](Piece have, Piece want) { return have == want; });
    fetch_from_storage();
    for (const Square square : misplaced_) put_away(square, Bins::spared);
    // A piece that is left over goes to a square where its side lacks a piece, and is exchanged
    // there. This is how a pawn is promoted.
    pair_up([](Piece have, Piece want) {
      return color_of(have) == color_of(want) && is_checker(have) == is_checker(want);
    });
    // Fetching frees slots, so it comes before the bin.
    while (misplaced_.any()) {
      if (occupied(board_).count() < games::most_men && make_open_journey<Slot>()) continue;
      const Square square = misplaced_.first();
      put_away(square, Bins::used);
      if (!misplaced_.contains(square)) continue;
      misplaced_ ^= Bitboard(square);
      plan_.requests.push_back({square, Piece::none, board_[square]});
    }
    if (!plan_.requests.empty()) return plan_;
    make_journeys();

    for (const Square square : games::differences(board_, wanted_))
      plan_.requests.push_back({square, wanted_[square], board_[square]});
    return plan_;
  }

 private:
  /// Gives misplaced pieces their destinations, the shortest journeys first.
  void pair_up(bool (*suits)(Piece have, Piece want)) {
    std::vector<std::tuple<int, Square, Square>> candidates;
    for (const Square from : misplaced_) {
      for (const Square to : unfilled_) {
        if (suits(board_[from], wanted_[to]))
          candidates.emplace_back(squared_distance(from, to), from, to);
      }
    }
    std::sort(candidates.begin(), candidates.end());
    for (const auto& [distance, from, to] : candidates) {
      if (!misplaced_.contains(from) || !unfilled_.contains(to)) continue;
      misplaced_ ^= Bitboard(from);
      unfilled_ ^= Bitboard(to);
      if (from != to) journeys_.push_back({board_[from], from, to});
    }
  }

  void fetch_from_storage() {
    Storage unclaimed = storage_;
    for (const Square to : unfilled_) {
      const auto slot = unclaimed.holding(wanted_[to]);
      if (!slot) continue;
      unclaimed.put(*slot, Piece::none);
      unfilled_ ^= Bitboard(to);
      journeys_.push_back({wanted_[to], *slot, to});
    }
  }

  enum class Bins : bool { spared, used };

  void put_away(Square square, Bins bins) {
    const auto slot = storage_.room_for(board_[square]);
    if (!slot && (bins == Bins::spared || !storage_.has_bin[color_of(board_[square])])) return;
    make({board_[square], square, slot ? Place(*slot) : Bin()});
    misplaced_ ^= Bitboard(square);
  }

  /// Makes one journey from a place of type `From` to an empty square. Returns whether there was
  /// one.
  template <class From>
  bool make_open_journey() {
    const auto open =
        std::find_if(journeys_.begin(), journeys_.end(), [&](const Transfer& journey) {
          return std::holds_alternative<From>(journey.from) &&
                 board_[std::get<Square>(journey.to)] == Piece::none;
        });
    if (open == journeys_.end()) return false;
    make(*open);
    journeys_.erase(open);
    return true;
  }

  void make_journeys() {
    // In castling, the king is touched first.
    std::stable_partition(journeys_.begin(), journeys_.end(), [](const Transfer& journey) {
      return type_of(journey.piece) == chess::PieceType::king;
    });
    while (!journeys_.empty()) {
      if (make_open_journey<Square>() || make_open_journey<Slot>()) continue;
      step_aside(*std::find_if(journeys_.rbegin(), journeys_.rend(), [](const Transfer& journey) {
        return std::holds_alternative<Square>(journey.from);
      }));
    }
  }

  /// If every journey is blocked by another, as in some Chess960 castlings, one piece is first
  /// moved to a free square.
  void step_aside(Transfer& journey) {
    const Bitboard free = ~(occupied(board_) | occupied(wanted_));
    const Square from = std::get<Square>(journey.from);
    Square nearest = free.first();
    for (const Square square : free) {
      if (squared_distance(from, square) < squared_distance(from, nearest)) nearest = square;
    }
    make({journey.piece, journey.from, nearest});
    journey.from = nearest;
  }

  void make(const Transfer& transfer) {
    apply(transfer, board_, storage_);
    plan_.transfers.push_back(transfer);
  }

  Layout board_;
  Storage storage_;
  const Layout& wanted_;
  Bitboard misplaced_;
  Bitboard unfilled_;
  std::vector<Transfer> journeys_;
  Plan plan_;
};

}  // namespace

Plan make_plan(const Layout& now, const Storage& storage, const Layout& wanted) {
  return Planner(now, storage, wanted).plan();
}

std::optional<Transfer> PlanFollower::next_transfer(const Layout& now, const Storage& storage,
                                                    const Layout& wanted) {
  if (now != now_ && !transfers_.empty()) {
    apply(transfers_.front(), now_, storage_);
    transfers_.pop_front();
  }
  if (now != now_ || storage != storage_ || wanted != wanted_) {
    now_ = now;
    storage_ = storage;
    wanted_ = wanted;
    transfers_ = make_plan(now, storage, wanted).transfers;
  }
  if (transfers_.empty()) return std::nullopt;
  return transfers_.front();
}

void apply(const Transfer& transfer, Layout& layout, Storage& storage) {
  const auto put = [&](const Place& place, Piece piece) {
    if (const Square* const square = std::get_if<Square>(&place)) layout[*square] = piece;
    storage.put(place, piece);
  };
  put(transfer.from, Piece::none);
  put(transfer.to, transfer.piece);
}

std::string describe(const Transfer& transfer) {
  return fmt::format("the {} from {} to {}{}", name_of(transfer.piece), to_text(transfer.from),
                     std::holds_alternative<Bin>(transfer.to) ? "the " : "", to_text(transfer.to));
}

std::string describe(const PieceRequest& request) {
  const std::string square = name_of(request.square);
  if (request.wanted == Piece::none)
    return fmt::format("take the {} off {}", name_of(request.replaces), square);
  std::string putting = fmt::format("put a {} on {}", name_of(request.wanted), square);
  if (request.replaces == Piece::none) return putting;
  return fmt::format("take the {} off {} and {}", name_of(request.replaces), square, putting);
}

}  // namespace ajeeb::robot
