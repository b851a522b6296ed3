#include "bridge/sensor/game_follower.hpp"

#include "engine/text/words.hpp"

namespace ajeeb::sensor {
namespace {

/// Players may give the camera no clear view for a few plies.
constexpr int most_plies_in_reading = 4;
/// A recording is in no hurry, so a move is final only when it leads by this much.
constexpr Cost final_margin = certain + 1;
/// Or when so many plies have followed it.
constexpr std::size_t longest_wait = 16;

Tracker tracker_for(const games::Game& game, SourceKind source) {
  const Layout layout = game.now().layout;
  const Hypothesis start{.layout = layout,
                         .most_plies = most_plies_in_reading,
                         .position = position_of(game, game.plies()),
                         .last_seen = layout};
  return Tracker({start}, source == SourceKind::pictures ? -1.5F : 1);
}

std::string first_move(const Hypothesis& hypothesis) {
  return hypothesis.moves.empty() ? "" : hypothesis.moves.front();
}

}  // namespace

GameFollower::GameFollower(std::unique_ptr<games::Game> game, SourceKind source, Listener listener)
    : game_(std::move(game)),
      source_(source),
      listener_(std::move(listener)),
      tracker_(tracker_for(*game_, source)) {}

std::optional<Layout> GameFollower::follow(const Reading& reading) {
  tracker_.weigh(reading);
  const bool live = source_ == SourceKind::camera;
  const Bitboard before = std::exchange(mismatch_, tracker_.contradictions(tracker_.best()));
  // In a recording, what is gone by the next reading was a hand that passed for a piece.
  if (const Bitboard lasting = live ? mismatch_ : mismatch_ & before; lasting.several())
    tell_mismatch(lasting);
  if (mismatch_.empty()) mismatch_told_ = false;

  while (!tracker_.best().moves.empty()) {
    const bool is_final = mismatch_.empty() && rivals(live ? sure_margin : final_margin).empty();
    if (!is_final && tracker_.best().moves.size() <= longest_wait) break;
    commit();
  }
  if (live && mismatch_.empty()) tell_any_doubt();

  const Layout layout = tracker_.best().layout;
  const bool agreed = std::ranges::all_of(
      tracker_.contenders(), [&](const Hypothesis& other) { return other.layout == layout; });
  return agreed && mismatch_.empty() ? std::optional(layout) : std::nullopt;
}

void GameFollower::finish() {
  while (!tracker_.best().moves.empty()) commit();
  if (mismatch_.several()) tell_mismatch(mismatch_);
}

std::vector<std::string> GameFollower::rivals(Cost margin) const {
  std::vector<std::string> moves;
  for (const Hypothesis& hypothesis : tracker_.contenders(margin)) {
    const std::string move = first_move(hypothesis);
    if (move != first_move(tracker_.best()) && std::ranges::count(moves, move) == 0)
      moves.push_back(move);
  }
  return moves;
}

void GameFollower::tell_any_doubt() {
  std::vector<std::string> moves = rivals(sure_margin);
  if (moves.empty() || std::exchange(doubt_told_, true)) return;
  moves.insert(moves.begin(), first_move(tracker_.best()));
  std::ranges::replace(moves, std::string(), "no move");
  listener_.on_doubt("at ply " + std::to_string(game_->plies() + 1) + ": " +
                     text::join(moves, " or "));
}

void GameFollower::tell_mismatch(Bitboard squares) {
  if (std::exchange(mismatch_told_, true)) return;
  std::vector<std::string> names;
  for (const Square square : squares) names.push_back(name_of(square));
  listener_.on_doubt("after ply " + std::to_string(game_->plies() + tracker_.best().moves.size()) +
                     ": no legal move explains " + text::join(names, ", "));
}

void GameFollower::commit() {
  tell_any_doubt();
  doubt_told_ = false;
  const std::string move = tracker_.commit_move();
  game_->play(move);
  listener_.on_move(move);
}

}  // namespace ajeeb::sensor
