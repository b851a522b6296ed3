#include "bridge/console/texts.hpp"

#include <fmt/core.h>

#include "bridge/console/commands.hpp"

namespace ajeeb::console {
namespace {

constexpr std::size_t page_width = 78;

using text::sentence;

/// A line for each set of men with the same odds: "b1 g1: 5 (50%) or 7 (50%)".
std::string inferences(const session::View& view) {
  std::map<std::string, std::vector<std::string>> squares_by_odds;
  for (const session::Man& man : view.men) {
    if (!man.guesses.empty()) squares_by_odds[man.odds()].push_back(man.square);
  }
  std::string lines;
  for (const auto& [odds, squares] : squares_by_odds)
    lines += "  " + text::join(squares, " ") + ": " + odds + '\n';
  return lines;
}

std::string next_hop(const session::View& view, const std::string& from,
                     const std::set<std::string>& landings) {
  std::vector<std::string> names;
  names.reserve(landings.size());
  for (const std::string& square : landings) names.push_back(view.square_names.at(square));
  return fmt::format("From {}, go on to {}.", view.square_names.at(from),
                     text::join(names, " or "));
}

std::string score_of(const session::Suggestion& suggestion) {
  if (suggestion.mate)
    return fmt::format("{} in {}", *suggestion.mate > 0 ? "mate" : "mated",
                       std::abs(*suggestion.mate));
  return suggestion.centipawns ? fmt::format("{:+.2f}", *suggestion.centipawns / 100.0) : "";
}

std::string picture(const games::Rule::Picture& drawn) {
  std::string lines = "\n  " + drawn.caption + ':';
  for (const std::string& row : drawn.rows) {
    std::string line = "\n    ";
    for (const std::string_view cell : text::split(row, ' '))
      line += fmt::format(
          "{:4}", figure_of(std::string{cell.front()}, Style::plain) + std::string(cell.substr(1)));
    lines += line.substr(0, line.find_last_not_of(' ') + 1);
  }
  return lines;
}

}  // namespace

std::string introduction(const session::Scene& scene) {
  const std::string hands =
      scene.by_hand
          ? " Once the arm has finished, make your move on the real board, and then type it."
          : "";
  if (scene.settings.people == "both") return scene.view.title + ": you play both sides." + hands;
  const session::Opponent& opponent = scene.opponent;
  return fmt::format("{}: you play {} against {}{}.{}", scene.view.title, scene.settings.people,
                     opponent.name, opponent.handicap.empty() ? "" : " (" + opponent.handicap + ")",
                     hands);
}

std::string position(const session::Scene& scene, DiagramOptions options,
                     const MoveEntry& move_entry) {
  const session::View& view = scene.view;
  const std::vector<std::string>& path = move_entry.path();
  if (games::kind_named(view.kind).guided) {
    for (const games::MoveDescription& description : scene.moves_along(path)) {
      options.movers.insert(description.path.front());
      options.landings.insert(description.path.at(std::max<std::size_t>(path.size(), 1)));
    }
  }
  std::string lines =
      '\n' +
      diagram(view, scene.settings.people == "black" ? games::Side::black : games::Side::white,
              options) +
      "\n\n";
  if (!path.empty()) return lines + next_hop(view, path.back(), options.landings);
  if (!view.opening.empty()) lines += view.opening + '\n';
  if (scene.clocks) lines += clocks(*scene.clocks) + '\n';
  if (!view.result.empty()) return lines + "The game is over: " + view.result + '.';
  if (const std::string known = inferences(view); !known.empty())
    lines += "Your values may be:\n" + known;
  return lines +
         sentence("it is " + name_of(view.to_move) + "'s move" +
                  (view.checked.empty() ? "" : ", in check")) +
         (view.constraint.empty() ? "" : ' ' + view.constraint);
}

std::string advice(const session::Scene& scene) {
  std::vector<std::string> lines;
  for (const session::Suggestion& suggestion : scene.advice)
    lines.emplace_back(text::trim(fmt::format(
        "{}. {:8} {:10} {}", lines.size() + 1, suggestion.description.plain, score_of(suggestion),
        suggestion.description.written == suggestion.description.plain
            ? ""
            : suggestion.description.written)));
  if (scene.turn == session::Turn::choice)
    lines.emplace_back("Press Enter to play the first move, or type its number or any other move.");
  return text::join(lines, "\n");
}

std::string offered_moves(const session::Scene& scene) {
  std::vector<std::string> moves;
  moves.reserve(scene.offered.size());
  for (const games::MoveDescription& description : scene.offered)
    moves.push_back(description.written);
  std::sort(moves.begin(), moves.end());
  return moves.empty() ? "You have no move to make now." : text::wrapped(moves, page_width);
}

std::string clocks(const session::ClockTimes& times) {
  const session::ClockTimes now = times.at(platform::timestamp());
  return fmt::format("White {}, Black {}", session::clock_text(now.left[games::Side::white]),
                     session::clock_text(now.left[games::Side::black]));
}

std::string opponents(const session::Scene& scene) {
  std::vector<std::string> lines;
  lines.reserve(scene.opponents.size());
  for (const session::OpponentChoice& opponent : scene.opponents)
    lines.push_back(fmt::format("{:13} {}\n{:13} It plays {}{}.", word_for(opponent),
                                opponent.about, "", text::join(opponent.kinds, ", "),
                                opponent.elo_range ? "" : ", and has no levels"));
  return text::join(lines, "\n");
}

std::vector<std::string> questions(const session::Scene& scene,
                                   const session::SceneChange& change) {
  std::vector<std::string> lines;
  if (change.warned && scene.warning)
    lines.push_back(
        fmt::format("Are you sure? {} looks like a blunder. 'yes' plays it, and 'no' {}.",
                    scene.warning->description.written,
                    scene.warning->made ? "takes it back" : "lets you choose again"));
  if (change.offered_draw && scene.draw_offer)
    lines.push_back(sentence(name_of(*scene.draw_offer) + " offers a draw") +
                    " Answer 'yes' or 'no'.");
  if (const auto seconds = scene.seconds_for_first_move(); seconds && change.first_move_due)
    lines.push_back(fmt::format(
        "Make your first move within {} seconds, or Lichess aborts the game.", *seconds));
  if (change.may_claim)
    lines.push_back("Type 'draw' to claim a draw by " + scene.view.claimable_draw + '.');
  return lines;
}

std::string rules(const session::View& view) {
  std::string page = view.title;
  for (const games::Rule& rule : view.rules) {
    const std::string paragraph = rule.title + ". " + rule.text;
    const std::vector<std::string_view> words = text::split(paragraph, ' ');
    page += "\n\n" + text::wrapped({words.begin(), words.end()}, page_width);
    for (const games::Rule::Picture& drawn : rule.pictures) page += picture(drawn);
  }
  return page;
}

}  // namespace ajeeb::console
