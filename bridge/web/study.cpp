#include "bridge/web/study.hpp"

#include <boost/json.hpp>

#include "bridge/host/messages.hpp"
#include "bridge/records/pgn_writer.hpp"
#include "bridge/review/report.hpp"

namespace ajeeb::web {
namespace {

namespace json = boost::json;

json::object labels_of(const games::Game& game) {
  const games::Labels labels = game.display().labels();
  json::object by_square;
  for (const chess::Square square : chess::all_squares) {
    if (!labels[square].empty()) by_square[name_of(square)] = labels[square];
  }
  return by_square;
}

/// For each position. A file holds only the values that its reader may see.
json::array values_in(const games::Game& game) {
  if (!game.has_secrets()) return {};
  const std::unique_ptr<games::Game> replayed = games::first_moves(game, 0);
  json::array positions;
  positions.emplace_back(labels_of(*replayed));
  for (const std::string& move : game.record().moves) {
    games::play_recorded(*replayed, {move});
    positions.emplace_back(labels_of(*replayed));
  }
  return positions;
}

json::object to_json(const review::Evaluation& evaluation) {
  return {{"centipawns", evaluation.centipawns},
          {"mate", json::value_from(evaluation.mate)},
          {"expectation", evaluation.expectation()}};
}

json::object describe_move(const games::Game& game, std::size_t ply,
                           const review::ReviewedMove& move) {
  json::object described{{"evaluation", to_json(move.evaluation)},
                         {"mark", text::name_in(review::mark_names, move.mark)}};
  if (move.mark == review::Mark::none) return described;
  session::View better = session::view_of(*review::with_variation(game, ply, move.better_line));
  better.entries.erase(better.entries.begin(),
                       better.entries.begin() + static_cast<std::ptrdiff_t>(ply));
  described["better"] = host::to_json_value(better).at("entries");
  described["good"] = json::value_from(move.good_moves);
  described["legal"] =
      host::to_json_value(games::first_moves(game, ply)->display().describe_legal_moves());
  return described;
}

}  // namespace

std::string describe_study(const games::Game& game) {
  return json::serialize(json::object{{"pgn", records::to_pgn(game)},
                                      {"view", host::to_json_value(session::view_of(game))},
                                      {"values", values_in(game)}});
}

std::string describe_progress(double share) {
  return json::serialize(json::object{{"progress", share}});
}

std::string describe_review(const games::Game& game, const review::Review& review) {
  json::array moves;
  for (const review::ReviewedMove& move : review.moves)
    moves.emplace_back(describe_move(game, moves.size(), move));
  const json::object accuracy{{"white", json::value_from(review.accuracy(games::Side::white))},
                              {"black", json::value_from(review.accuracy(games::Side::black))}};
  return json::serialize(json::object{{"start", to_json(review.start)},
                                      {"moves", moves},
                                      {"accuracy", accuracy},
                                      {"pgn", to_annotated_pgn(game, review)}});
}

}  // namespace ajeeb::web
