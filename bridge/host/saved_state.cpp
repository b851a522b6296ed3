#include "bridge/host/saved_state.hpp"

#include "bridge/host/json_members.hpp"
#include "engine/chess/fen.hpp"

namespace ajeeb::host {
namespace {

namespace json = boost::json;

/// Earlier versions only lack members; docs/files.md says which.
constexpr int format_version = 4;

json::value write(const arm::Flight& flight) {
  const arm::Transfer& transfer = flight.transfer;
  return json::object{{"piece", std::string(1, letter_of(transfer.piece))},
                      {"from", arm::to_text(transfer.from)},
                      {"to", arm::to_text(transfer.to)},
                      {"number", flight.number},
                      {"lost", flight.lost}};
}

json::value write(const arm::BoardRecord& board) {
  json::array targets;
  for (const arm::Target& target : board.targets) {
    targets.push_back(
        json::object{{"layout", chess::to_fen(target.layout)}, {"by_hand", target.by_hand}});
  }
  json::object object{{"believed", chess::to_fen(board.believed)},
                      {"reached", chess::to_fen(board.reached)},
                      {"targets", targets},
                      {"unconfirmed", board.unconfirmed},
                      {"asking", board.asking},
                      {"held", board.held},
                      {"halt", board.halt},
                      {"identity", board.identity}};
  if (board.paused) object["paused"] = true;
  if (board.stop_unconfirmed) object["stop_unconfirmed"] = true;
  if (board.storage.has_slots()) object["slots"] = board.storage.text();
  if (board.flight) object["flight"] = write(*board.flight);
  return object;
}

json::value write(const match::Lineup& lineup) {
  return json::object{{"game", lineup.kind},     {"rule", lineup.rule},
                      {"people", lineup.people}, {"evaluator", lineup.evaluator},
                      {"elo", lineup.elo},       {"depth", lineup.depth}};
}

arm::Layout read_layout(const JsonMembers& members, std::string_view name) {
  return table::parse_layout(members.get<std::string>(name));
}

arm::Flight read_flight(const JsonMembers& flight) {
  const auto parse_piece = [](const std::string& letter) {
    return letter.size() == 1 ? chess::parse_any_piece(letter[0]) : std::nullopt;
  };
  const arm::Transfer transfer{flight.parsed("piece", parse_piece),
                               flight.parsed("from", arm::parse_place),
                               flight.parsed("to", arm::parse_place)};
  if (std::holds_alternative<arm::Bin>(transfer.from)) flight.refuse("from");
  return {transfer, flight.get<std::uint16_t>("number"), flight.get<bool>("lost")};
}

std::optional<arm::BoardRecord> read_board(const JsonMembers& state, std::string_view name) {
  const auto board = state.find_object(name);
  if (!board) return std::nullopt;
  arm::BoardRecord record{.believed = read_layout(*board, "believed"),
                          .reached = read_layout(*board, "reached"),
                          .unconfirmed = board->get<bool>("unconfirmed"),
                          .asking = board->get<bool>("asking"),
                          .held = board->get<bool>("held"),
                          .paused = board->find<bool>("paused").value_or(false),
                          .halt = board->get<std::string>("halt"),
                          .stop_unconfirmed = board->find<bool>("stop_unconfirmed").value_or(false),
                          .identity = board->get<std::uint32_t>("identity")};
  for (const json::value& element : board->get<json::array>("targets")) {
    if (!element.is_object()) board->refuse("targets");
    const JsonMembers target(element.get_object());
    record.targets.push_back({read_layout(target, "layout"), target.get<bool>("by_hand")});
  }
  if (board->has("slots")) record.storage = board->parsed("slots", arm::Storage::parse);
  if (record.asking && record.targets.empty()) board->refuse("asking");
  if (record.stop_unconfirmed && record.halt.empty()) board->refuse("stop_unconfirmed");
  if (const auto flight = board->find_object("flight")) record.flight = read_flight(*flight);
  return record;
}

std::optional<table::Hands> read_hands(const JsonMembers& state) {
  if (!state.has("by_hand")) return std::nullopt;
  return table::Hands{state.get<std::array<bool, 2>>("by_hand")};
}

std::string read_pgn_name(const JsonMembers& state) {
  if (!state.has("pgn")) return "";
  auto name = state.get<std::string>("pgn");
  if (!(name.ends_with(".pgn") || name.ends_with(".pdn")) ||
      name.find_first_of("/\\") != std::string::npos)
    state.refuse("pgn");
  return name;
}

std::optional<RealArm> read_last_arm(const JsonMembers& state) {
  const auto arm = state.find_object("last_arm");
  if (!arm) return std::nullopt;
  return RealArm{arm->get<std::string>("port"), arm->get<std::string>("calibration")};
}

match::Lineup read_lineup(const JsonMembers& state) {
  const auto members = state.find_object("lineup");
  if (!members) return {};
  match::Lineup lineup{members->get<std::string>("game"),
                       members->get<std::string>("rule"),
                       members->get<std::string>("people"),
                       members->get<std::string>("evaluator"),
                       members->get<int>("elo"),
                       members->get<int>("depth")};
  lineup.check();
  return lineup;
}

std::optional<table::Side> read_resigned(const JsonMembers& state) {
  if (!state.has("resigned")) return std::nullopt;
  return state.parsed("resigned", [](const std::string& name) {
    return text::find_name<table::Side>(std::span(table::people_names).first(2), name);
  });
}

}  // namespace

std::string to_json(const SavedState& state) {
  json::object object{{"version", format_version},
                      {"game", state.game.kind},
                      {"start", state.game.start},
                      {"moves", json::value_from(state.game.moves)},
                      {"owner", text::name_in(table::seat_names, state.owner)}};
  if (!state.game.tags.empty()) object["tags"] = json::value_from(state.game.tags);
  if (state.game.resigned) object["resigned"] = name_of(*state.game.resigned);
  if (!state.game.roster.empty()) object["roster"] = json::value_from(state.game.roster);
  if (state.lineup != match::Lineup()) object["lineup"] = write(state.lineup);
  if (!state.pgn_name.empty()) object["pgn"] = state.pgn_name;
  if (state.by_hand) object["by_hand"] = json::value_from(state.by_hand->values);
  if (state.own_pieces) object["own_pieces"] = true;
  if (state.last_arm) {
    object["last_arm"] = {{"port", state.last_arm->port},
                          {"calibration", state.last_arm->calibration}};
  }
  if (state.real_board) object["real_board"] = write(*state.real_board);
  if (state.simulated_board) object["simulated_board"] = write(*state.simulated_board);
  return json::serialize(object) + '\n';
}

SavedState parse_saved_state(std::string_view text) {
  const auto members = JsonMembers::of_file(text, format_version);
  SavedState state{
      {members.get<std::string>("game"), members.get<std::string>("start"),
       members.get<std::vector<std::string>>("moves"),
       members.find<table::Tags>("tags").value_or(table::Tags()), read_resigned(members),
       members.find<table::Tags>("roster").value_or(table::Tags())},
      members.parsed("owner",
                     [](const std::string& name) {
                       return text::find_name<table::Seat>(table::seat_names, name);
                     }),
      read_hands(members),
      read_last_arm(members),
      read_board(members, "real_board"),
      read_board(members, "simulated_board"),
      read_pgn_name(members),
      read_lineup(members),
      members.find<bool>("own_pieces").value_or(false)};
  state.game = table::make_game(state.game)->record();
  if (state.owner == table::Seat::people) state.lineup.follow(state.game);
  return state;
}

}  // namespace ajeeb::host
