#include "bridge/session/scene.hpp"

#include <fmt/core.h>

#include <span>
#include <utility>

#include "bridge/records/openings.hpp"

namespace ajeeb::session {

std::string Man::odds() const {
  std::vector<std::string> odds;
  odds.reserve(guesses.size());
  for (const games::Guess& guess : guesses)
    odds.push_back(std::to_string(guess.value) +
                   (guesses.size() > 1 ? fmt::format(" ({}%)", guess.percent) : ""));
  return text::join(odds, " or ");
}

const Man* View::man_on(const std::string& square) const {
  const auto man = std::ranges::find(men, square, &Man::square);
  return man == men.end() ? nullptr : &*man;
}

std::string View::opening_name() const {
  text::Words words(std::string_view(opening).substr(0, opening.find(':')));
  words.next();
  return std::string(words.rest());
}

std::vector<games::MoveDescription> Scene::moves_along(std::vector<std::string> path,
                                                       const std::string& next) const {
  if (!next.empty()) path.push_back(next);
  std::vector<games::MoveDescription> descriptions = offered;
  std::erase_if(descriptions, [&](const games::MoveDescription& description) {
    return description.path.size() < path.size() ||
           !std::equal(path.begin(), path.end(), description.path.begin());
  });
  return descriptions;
}

std::optional<std::int64_t> Scene::seconds_for_first_move() const {
  if (!first_move || turn != Turn::person || first_move->running != view.to_move)
    return std::nullopt;
  const std::int64_t seconds = (first_move->left[view.to_move] + 500) / 1000;
  return seconds > 0 ? std::optional(seconds) : std::nullopt;
}

Scene Scene::without_first_entries(std::size_t count) const {
  Scene message = *this;
  message.entries_left_out = count;
  Entries& entries = message.view.entries;
  entries.erase(entries.begin(), entries.begin() + static_cast<std::ptrdiff_t>(count));
  return message;
}

void Scene::restore_entries(const Scene& before) {
  const Entries& known = before.view.entries;
  const std::size_t count = std::min(std::exchange(entries_left_out, 0), known.size());
  view.entries.insert(view.entries.begin(), known.begin(),
                      known.begin() + static_cast<std::ptrdiff_t>(count));
}

View view_of(const games::Game& game) {
  EntryCache entries;
  return view_of(game, entries);
}

View view_of(const games::Game& game, EntryCache& entries) {
  const games::Kind& kind = game.kind();
  const games::Snapshot now = game.now();
  View view{kind.name, kind.title, game.fen(), chess::to_fen(game.snapshot(0).layout), now.to_move};

  const games::Labels labels = game.display().labels();
  const games::Guesses guesses = game.display().guesses();
  const games::Labels names = game.display().square_names();
  for (const chess::Square square : chess::all_squares) {
    if (!names[square].empty()) view.square_names[name_of(square)] = names[square];
    const chess::Piece piece = now.layout[square];
    if (piece != chess::Piece::none)
      view.men.push_back(
          {name_of(square), {letter_of(piece)}, name_of(piece), labels[square], guesses[square]});
  }
  if (game.display().checked() != chess::Square::none)
    view.checked = name_of(game.display().checked());

  if (game.is_chess960()) view.title = "Chess960";
  view.entries = entries.of(game);
  if (const auto result = game.result()) {
    view.result = result->text();
    view.score = result->score(kind.first);
  }
  if (view.result.empty()) view.constraint = game.display().constraint();
  view.rules = game.display().rules();
  if (const auto* const openings = records::OpeningNames::if_loaded())
    view.opening = openings->of(game).text();
  view.claimable_draw = game.claimable_draw();
  games::Tags roster = game.roster();
  for (const games::Side side : chess::colors) {
    const std::string tag = text::capitalised(name_of(side));
    const std::string& rating = roster[tag + "Elo"];
    view.players[side] =
        (roster[tag].empty() ? tag : roster[tag]) + (rating.empty() ? "" : " (" + rating + ')');
  }
  return view;
}

SceneChange find_scene_change(const Scene& before, const Scene& after) {
  const View& old = before.view;
  const View& now = after.view;
  SceneChange scene_change{.rewritten =
                               count_common(old.entries, now.entries) != old.entries.size() ||
                               old.start != now.start || old.kind != now.kind};
  if (!scene_change.rewritten) {
    for (const SharedEntry& entry : std::span(now.entries).subspan(old.entries.size()))
      scene_change.played.push_back(*entry);
  }
  scene_change.ended = !now.result.empty() && (old.result.empty() || scene_change.rewritten ||
                                               !scene_change.played.empty());
  scene_change.advised =
      !after.advice.empty() && (before.advice.empty() || before.revision != after.revision);
  scene_change.warned = after.asks_if_sure() && !before.asks_if_sure();
  scene_change.offered_draw = after.is_offered_draw() && !before.is_offered_draw();
  scene_change.may_claim = !now.claimable_draw.empty() && after.turn == Turn::person &&
                           before.revision != after.revision;
  if (const auto seconds = after.seconds_for_first_move()) {
    constexpr std::int64_t last_warning = low_times.back() / 1000;
    const auto earlier = before.seconds_for_first_move();
    scene_change.first_move_due = !earlier || (*earlier > last_warning && *seconds <= last_warning);
  }
  // The opening's name changes with each of the first moves, so it is announced only after them.
  constexpr std::size_t settled = 6;
  scene_change.named_opening =
      !scene_change.played.empty() && !now.opening.empty() && now.entries.size() >= settled &&
      (old.entries.size() < settled || now.opening_name() != old.opening_name());
  return scene_change;
}

}  // namespace ajeeb::session
