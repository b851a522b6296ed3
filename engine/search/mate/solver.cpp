#include "engine/search/mate/solver.hpp"

#include <limits>
#include <utility>

#include "engine/search/mate/forcing_moves.hpp"
#include "engine/search/ordering/checking_squares.hpp"
#include "engine/search/ordering/history.hpp"
#include "engine/search/ordering/see.hpp"

namespace ajeeb::search::mate {
namespace {

using chess::Move;
using chess::Position;

constexpr std::size_t most_table_bytes = std::size_t{256} << 20;
constexpr int any_length = std::numeric_limits<std::uint8_t>::max();
/// This budget is never spent, so the search is full width.
constexpr int whole_budget = std::numeric_limits<std::int16_t>::max();
constexpr int fifty_moves_in_plies = 100;

// The history counts the attacks that have mated, and the defences that have held.
constexpr int history_limit = 1024;
constexpr int mate_bonus = 64;
constexpr int defence_bonus = 32;
constexpr int defence_malus = -16;
constexpr int greatest_history_discount = 36;

// A defence is tried earlier by these amounts, and by the centipawns that it captures.
constexpr int check_priority = 800;
constexpr int queening_priority = 600;

}  // namespace

Solver::Solver(const ChessSearchContext& context, int moves, SearchLimiter& limiter)
    : root_(context.game.position()),
      root_moves_(context.root_moves()),
      fifty_moves_in_reach_(root_.halfmove_clock() + 2 * moves > fifty_moves_in_plies),
      limiter_(limiter),
      table_(std::min(context.table.bytes(), most_table_bytes)) {
  const std::span<const Position> all = context.game.positions();
  const auto reversible = static_cast<std::size_t>(root_.halfmove_clock()) + 1;
  const auto recent = all.last(std::min(all.size(), reversible));
  for (const Position& position : recent) {
    if (std::ranges::count(recent, position.key(), &Position::key) > 1)
      repeated_.push_back(position.key());
  }
}

bool Solver::risks_draw(int plies) const {
  return !repeated_.empty() || root_.halfmove_clock() + plies > fifty_moves_in_plies;
}

void Solver::Widening::widen(std::uint64_t nodes) {
  if (nodes < 2 * last_nodes) step += step / 2 + 1;
  if (nodes > 4 * last_nodes) step = std::max(4, 2 * step / 3);
  step = std::min(step, whole_budget);
  budget = std::min(budget + step, whole_budget);
  last_nodes = nodes;
}

Solver::Answer Solver::search(int moves, std::uint64_t nodes) {
  if (std::exchange(moves_, moves) != moves) widening_ = {};
  last_node_ = limiter_.own_nodes() + nodes;
  table_.make_room_for(last_node_);
  while (true) {
    const std::uint64_t nodes_before = limiter_.own_nodes();
    Move best = Move::none();
    const Result result = attack_root({moves, widening_.budget}, best);
    iteration_nodes_ += limiter_.own_nodes() - nodes_before;
    if (result.mate_in > 0) return {line_after(best, result.mate_in)};
    if (interrupted()) return {};
    if (!result.lacked_budget) return {.is_disproof = true};
    widening_.widen(std::exchange(iteration_nodes_, 0));
  }
}

// The root has no entry in the table, since it may be limited to some of its moves.
Solver::Result Solver::attack_root(Allowance left, Move& best) {
  for (const Move move : root_moves_) {
    const Position next = root_.after(move);
    best = move;
    if (next.in_check() && next.legal_moves().empty()) return {1};
  }
  return left.moves > 1 ? try_attacks(root_, root_moves_, left, best) : Result();
}

Solver::Result Solver::attack(const Position& position, Allowance left) {
  limiter_.count_node(2 * (moves_ - left.moves));
  if (is_drawn(position) || !position.board().men[position.side_to_move()].several()) return {};
  const auto mates_at_once = [&] { return mate_in_one(position) != Move::none(); };
  if (left.moves == 1) return mates_at_once() ? Result{1} : Result{.lacked_moves = true};

  ProofEntry entry = table_.probe(key_of(position));
  if (const auto known = recall(entry, left)) return *known;
  if (entry.no_mate_within == 0 && mates_at_once()) return {1};
  entry.no_mate_within = std::max<std::uint8_t>(entry.no_mate_within, 1);
  if (left.budget < least_cost || interrupted()) return {.lacked_budget = true};

  const chess::MoveList moves = position.legal_moves();
  const Result result = try_attacks(position, {moves.begin(), moves.end()}, left, entry.move);
  return remember(entry, left, result);
}

Solver::Result Solver::try_attacks(const Position& position, std::span<const Move> moves,
                                   Allowance left, Move& best) {
  Result result;
  const std::size_t first = candidates_.size();
  for (const Move move : moves) {
    const int fixed =
        least_cost - greatest_history_discount * history_of(position, move) / history_limit;
    const auto cost = attack_cost(position, move, left.budget - fixed);
    if (!cost) continue;
    if (fixed + *cost > left.budget) {
      result.lacked_budget = true;
      continue;
    }
    // An insertion sort, which keeps equal moves in the same order on every platform.
    const Candidate candidate{move, fixed + *cost};
    const auto listed = std::span(candidates_).subspan(first);
    const auto place = std::ranges::upper_bound(listed, candidate.cost, {}, &Candidate::cost);
    candidates_.insert(candidates_.end() - (listed.end() - place), candidate);
  }

  for (std::size_t index = first; index < candidates_.size(); ++index) {
    const auto [move, cost] = candidates_[index];
    const int spent = left.budget == whole_budget ? 0 : std::max(cost, least_cost);
    const Result reply = defend(position.after(move), {left.moves - 1, left.budget - spent});
    if (reply.mate_in > 0) {
      result = {reply.mate_in + 1};
      best = move;
      apply_bonus(history_of(position, move), mate_bonus, history_limit);
      break;
    }
    result.lacked_budget |= reply.lacked_budget;
    result.lacked_moves |= reply.lacked_moves;
  }
  candidates_.resize(first);
  return result;
}

// The defender has a legal move.
Solver::Result Solver::defend(const Position& position, Allowance left) {
  if (is_drawn(position)) return {};
  ProofEntry entry = table_.probe(key_of(position));
  if (const auto known = recall(entry, left)) return *known;
  const Result result = try_defences(position, left, entry.move);
  return remember(entry, left, result);
}

// `best` comes in as the defence that held last time, if there is one.
Solver::Result Solver::try_defences(const Position& position, Allowance left, Move& best) {
  Result result;
  if (best != Move::none()) {
    result = attack(position.after(best), left);
    if (result.mate_in == 0) return result;
  }

  const std::size_t first = candidates_.size();
  list_defences(position, best);
  for (std::size_t index = first; index < candidates_.size(); ++index) {
    std::swap(candidates_[index], *std::ranges::min_element(std::span(candidates_).subspan(index),
                                                            {}, &Candidate::cost));
    const Move move = candidates_[index].move;
    const Result reply = attack(position.after(move), left);
    if (reply.mate_in > 0) {
      result.mate_in = std::max(result.mate_in, reply.mate_in);
      continue;
    }
    result = reply;
    best = move;
    if (index > first) apply_bonus(history_of(position, move), defence_bonus, history_limit);
    for (std::size_t failed = first; failed < index; ++failed)
      apply_bonus(history_of(position, candidates_[failed].move), defence_malus, history_limit);
    break;
  }
  candidates_.resize(first);
  return result;
}

[[gnu::noinline]] void Solver::list_defences(const Position& position, Move except) {
  const CheckingSquares checking(position);
  for (const Move move : position.legal_moves()) {
    if (move == except) continue;
    const bool queens =
        move.kind() == Move::Kind::promotion && move.promotion() == chess::PieceType::queen;
    candidates_.push_back({move, -victim_value(position, move) - history_of(position, move) -
                                     (checking.reached_by(position, move) ? check_priority : 0) -
                                     (queens ? queening_priority : 0)});
  }
}

// Parts of a proof may have been shortened since it was made. Each pass carries that up to the
// root, until the line is as long as the mate that is claimed.
std::vector<Move> Solver::line_after(Move first, int moves) {
  last_node_ = std::numeric_limits<std::uint64_t>::max();
  while (true) {
    std::vector<Move> line;
    moves = trace(root_, first, moves, line);
    if (moves == 0) return {};
    if (std::ssize(line) == 2 * moves - 1) return line;
  }
}

// `move` mates within `moves`. This adds it and its longest variation to `line`, and returns the
// best bound that is now known, or 0 if the search has ended.
int Solver::trace(const Position& position, Move move, int moves, std::vector<Move>& line) {
  line.push_back(move);
  const Position next = position.after(move);
  Move defence = Move::none();
  int longest = 0;
  int runner_up = 0;
  for (const Move reply : next.legal_moves()) {
    const int length = prove_again(next.after(reply), moves - 1);
    if (length == 0) return 0;
    runner_up = std::max(runner_up, std::min(length, longest));
    if (length > longest) defence = reply;
    longest = std::max(longest, length);
  }
  if (defence == Move::none()) return 1;

  line.push_back(defence);
  const Position after = next.after(defence);
  if (longest == 1) {
    line.push_back(mate_in_one(after));
    return 2;
  }
  // The proofs of the other defences may have replaced this one in the table.
  if (prove_again(after, longest) == 0) return 0;
  ProofEntry entry = table_.probe(key_of(after));
  const int length = trace(after, entry.move, entry.mate_in, line);
  if (length == 0) return 0;
  remember(entry, {length, whole_budget}, {length});
  return 1 + std::max(length, runner_up);
}

// There is a mate within `moves`. This returns its length, or 0 if the search has ended.
int Solver::prove_again(const Position& position, int moves) {
  for (Widening widening;;) {
    const std::uint64_t nodes_before = limiter_.own_nodes();
    const Result result = attack(position, {moves, widening.budget});
    if (result.mate_in > 0 || !result.lacked_budget || interrupted()) return result.mate_in;
    widening.widen(limiter_.own_nodes() - nodes_before);
  }
}

// A repetition within the search needs no test, because a shortest mate has none.
bool Solver::is_drawn(const Position& position) const {
  return position.halfmove_clock() >= fifty_moves_in_plies ||
         std::ranges::find(repeated_, position.key()) != repeated_.end();
}

chess::Key Solver::key_of(const Position& position) const {
  const int clock = fifty_moves_in_reach_ ? position.halfmove_clock() : 0;
  return position.key() + chess::golden_ratio * static_cast<chess::Key>(clock);
}

bool Solver::interrupted() const { return limiter_.expired() || limiter_.own_nodes() > last_node_; }

std::optional<Solver::Result> Solver::recall(const ProofEntry& entry, Allowance left) {
  if (entry.mate_in > 0 && entry.mate_in <= left.moves) return Result{entry.mate_in};
  if (entry.no_mate_within >= left.moves)
    return Result{.lacked_moves = entry.no_mate_within != any_length};
  if (entry.none_found_within >= left.moves && entry.budget >= left.budget)
    return Result{.lacked_budget = true, .lacked_moves = entry.none_found_within != any_length};
  return std::nullopt;
}

Solver::Result Solver::remember(ProofEntry entry, Allowance left, Result result) {
  if (result.lacked_budget && interrupted()) return result;
  const auto length = static_cast<std::uint8_t>(result.lacked_moves ? left.moves : any_length);
  const auto budget = static_cast<std::int16_t>(left.budget);
  if (result.mate_in > 0) {
    entry.mate_in = static_cast<std::uint8_t>(result.mate_in);
  } else if (!result.lacked_budget) {
    entry.no_mate_within = length;
  }
  entry.none_found_within = result.lacked_budget ? length : 0;
  entry.budget = result.lacked_budget ? budget : std::max(entry.budget, budget);
  table_.store(entry);
  return result;
}

std::int16_t& Solver::history_of(const Position& position, Move move) {
  return history_[position.piece_on(move.from())][move.to()];
}

}  // namespace ajeeb::search::mate
