#include "bridge/lichess/events.hpp"

#include <fmt/core.h>

#include <boost/json.hpp>

#include "engine/text/words.hpp"

namespace ajeeb::lichess {
namespace {

using games::Side;
using Reason = games::Ending::Reason;

/// Null if there is nothing there.
const boost::json::value* value_at(const Message& message, std::string_view pointer) {
  boost::json::error_code absent;
  return message.find_pointer(pointer, absent);
}

/// Empty if the result follows from the rules alone.
std::optional<games::Ending> ending_for(const Message& state, const games::Game& game) {
  const std::string status = text_at(state, "/status");
  const std::optional<Side> winner = games::parse_side(text_at(state, "/winner"));
  if (game.result() && game.result()->winner == winner) return std::nullopt;
  if (status == "resign") return games::Ending{Reason::resignation, winner};
  if (status == "outoftime") return games::Ending{Reason::time, winner};
  if (status == "timeout") return games::Ending{Reason::abandonment, winner};
  if (status == "draw")
    return games::Ending{game.claimable_draw().empty() ? Reason::agreement : Reason::claim};
  if (status == "aborted" || (status == "noStart" && !winner)) return games::Ending{Reason::abort};
  return games::Ending{Reason::ruling, winner};
}

}  // namespace

std::string text_at(const Message& message, std::string_view pointer) {
  const boost::json::value* const value = value_at(message, pointer);
  return value != nullptr && value->is_string() ? std::string(value->get_string()) : "";
}

std::optional<std::int64_t> number_at(const Message& message, std::string_view pointer) {
  constexpr std::int64_t greatest = std::numeric_limits<int>::max();
  const boost::json::value* const value = value_at(message, pointer);
  if (value == nullptr || !value->is_int64()) return std::nullopt;
  return std::clamp<std::int64_t>(value->get_int64(), 0, greatest);
}

bool flag_at(const Message& message, std::string_view pointer, bool if_absent) {
  const boost::json::value* const value = value_at(message, pointer);
  return value != nullptr && value->is_bool() ? value->get_bool() : if_absent;
}

bool is_playable(const std::string& variant) {
  return variant.empty() || variant == "standard" || variant == "chess960" ||
         variant == "fromPosition";
}

session::OnlineGame read_game(const Message& full, const std::string& user,
                              const std::string& url) {
  if (const std::string variant = text_at(full, "/variant/key"); !is_playable(variant))
    throw InputError("Ajeeb does not play the variant " + text::quote(variant));
  session::OnlineGame game{{text_at(full, "/id")}, {.draws_are_claimed = true}};
  if (const std::string fen = text_at(full, "/initialFen"); fen != "startpos")
    game.record.start = fen;
  games::Tags& roster = game.record.roster;
  roster = {{"Event", flag_at(full, "/rated") ? "Rated game" : "Casual game"},
            {"Site", url + '/' + game.summary.id},
            {"Mode", "ICS"}};

  bool plays = false;
  for (const Side side : chess::colors) {
    const std::string player = '/' + name_of(side);
    const std::string tag = text::capitalised(name_of(side));
    const auto level = number_at(full, player + "/aiLevel");
    roster[tag] =
        level ? fmt::format("Lichess's engine, level {}", *level) : text_at(full, player + "/name");
    if (const auto rating = number_at(full, player + "/rating"))
      roster[tag + "Elo"] = std::to_string(*rating);
    if (text_at(full, player + "/id") != user) continue;
    plays = true;
    game.summary.side = side;
  }
  if (!plays) throw InputError("this account is not one of its players");
  if (const auto initial = number_at(full, "/clock/initial")) {
    game.clocks = {.increment = number_at(full, "/clock/increment").value_or(0)};
    roster["TimeControl"] = fmt::format("{}+{}", *initial / 1000, game.clocks->increment / 1000);
  }
  return game;
}

session::OnlineGame with_state(session::OnlineGame game, const Message& state) {
  const std::unique_ptr<games::Game> played = games::make_game(
      {.start = game.record.start, .roster = game.record.roster, .draws_are_claimed = true});
  const std::string moves = text_at(state, "/moves");
  for (text::Words words(moves); !words.done();) {
    if (played->plies() == games::most_plies) throw InputError(games::too_long_a_game());
    played->play(words.next());
  }
  const std::string status = text_at(state, "/status");
  game.summary.over = status != "started" && status != "created" && !status.empty();
  if (const auto ending = game.summary.over ? ending_for(state, *played) : std::nullopt)
    played->end(*ending);
  game.record = played->record();

  game.draw_offer.reset();
  if (flag_at(state, "/wdraw")) game.draw_offer = Side::white;
  if (flag_at(state, "/bdraw")) game.draw_offer = Side::black;
  game.first_move.reset();
  if (const auto allowed = number_at(state, "/expiration/millisToMove");
      allowed && !game.summary.over) {
    const std::int64_t idle = number_at(state, "/expiration/idleMillis").value_or(0);
    game.first_move = {.running = played->now().to_move};
    game.first_move->left[played->now().to_move] = std::max<std::int64_t>(*allowed - idle, 0);
  }
  if (game.clocks) {
    game.clocks->left = {
        {number_at(state, "/wtime").value_or(0), number_at(state, "/btime").value_or(0)}};
    // The clocks start once each side has moved.
    const bool runs = !game.summary.over && played->plies() >= 2;
    game.clocks->running = runs ? std::optional(played->now().to_move) : std::nullopt;
  }
  return game;
}

}  // namespace ajeeb::lichess
