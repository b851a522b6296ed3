#include "bridge/host/messages.hpp"

#include <boost/describe.hpp>
#include <boost/json.hpp>

#include "bridge/games/pieces_json.hpp"
#include "bridge/platform/json_variant.hpp"
#include "engine/text/encoding.hpp"
#include "engine/text/errors.hpp"
#include "engine/text/words.hpp"

namespace ajeeb {

namespace chess {
BOOST_DESCRIBE_STRUCT(games::MovedByHand, (), (values))
BOOST_DESCRIBE_STRUCT(ByColor<std::string>, (), (values))
BOOST_DESCRIBE_STRUCT(ByColor<std::int64_t>, (), (values))
BOOST_DESCRIBE_ENUM(Color, white, black)
}  // namespace chess
namespace platform {
BOOST_DESCRIBE_STRUCT(Command, (), (program, arguments, folder))
}
namespace uci {
BOOST_DESCRIBE_STRUCT(OptionChange, (), (name, value))
BOOST_DESCRIBE_STRUCT(Range, (), (least, most))
}  // namespace uci

namespace games {
BOOST_DESCRIBE_ENUM(GameOwner, gui, people, replay)
BOOST_DESCRIBE_ENUM(Ending::Reason, resignation, agreement, time, abandonment, claim, abort, ruling)
BOOST_DESCRIBE_STRUCT(Ending, (), (reason, winner))
BOOST_DESCRIBE_STRUCT(GameRecord, (), (kind, start, moves, tags, ending, roster, draws_are_claimed))
BOOST_DESCRIBE_STRUCT(Kind, (),
                      (name, title, rule_tag, rules, dealt, first, format, letters, guided))
BOOST_DESCRIBE_STRUCT(MoveDescription, (), (move, written, plain, spoken, path, other_end, becomes))
BOOST_DESCRIBE_STRUCT(Guess, (), (value, percent))
BOOST_DESCRIBE_STRUCT(Rule::Picture, (), (caption, rows))
BOOST_DESCRIBE_STRUCT(Rule, (), (title, text, pictures))
}  // namespace games
namespace session {
BOOST_DESCRIBE_ENUM(Turn, person, engine, choice, nobody)
BOOST_DESCRIBE_STRUCT(TimeControl, (), (initial, increment))
BOOST_DESCRIBE_STRUCT(ClockTimes, (), (left, increment, running, read_at))
BOOST_DESCRIBE_STRUCT(GameSettings, (),
                      (kind, rule, people, evaluator, elo, depth, engine, clock, warns, chess960))
BOOST_DESCRIBE_STRUCT(GameOptions, (),
                      (kind, rule, people, evaluator, elo, depth, by_hand, start, replace, engine,
                       clock, warns, chess960))
BOOST_DESCRIBE_STRUCT(PlayOptions, (), (move_time, options, advise, deal_seed, full_strength))
BOOST_DESCRIBE_STRUCT(OpenConsole, (), (options, play_options))
BOOST_DESCRIBE_STRUCT(NewGame, (), (options, revision))
BOOST_DESCRIBE_STRUCT(LoadGame, (), (game, options))
BOOST_DESCRIBE_STRUCT(PlayMove, (), (move, revision))
BOOST_DESCRIBE_STRUCT(Undo, (), (revision))
BOOST_DESCRIBE_STRUCT(Resign, (), (side, game_number))
BOOST_DESCRIBE_STRUCT(AnswerWarning, (), (is_sure))
BOOST_DESCRIBE_STRUCT(Draw, (), (wanted, revision, is_offer))
BOOST_DESCRIBE_STRUCT(SetOwnPieces, (), (by_hand))
BOOST_DESCRIBE_STRUCT(Man, (), (square, letter, name, label, guesses))
BOOST_DESCRIBE_STRUCT(Entry, (), (number, side, description, failure, report, board))
BOOST_DESCRIBE_STRUCT(View, (),
                      (kind, title, fen, start, to_move, men, checked, entries, result, score,
                       rules, square_names, constraint, opening, players, claimable_draw, chess960))
BOOST_DESCRIBE_STRUCT(Suggestion, (), (description, centipawns, mate))
BOOST_DESCRIBE_STRUCT(Opponent, (), (name, handicap, evaluators, elo_range, fault))
BOOST_DESCRIBE_STRUCT(OpponentChoice, (), (engine, evaluator, name, about, kinds, elo_range))
BOOST_DESCRIBE_STRUCT(Warning, (), (description, checking, made))
BOOST_DESCRIBE_STRUCT(OnlineSummary, (), (id, side, over))
BOOST_DESCRIBE_STRUCT(Challenge, (), (id, from, terms, warning, refused, is_rematch))
BOOST_DESCRIBE_STRUCT(Lobby::Offer, (), (clock, warning, seek_warning))
BOOST_DESCRIBE_STRUCT(Lobby, (),
                      (has_token, account, activity, looking, fault, clocks, challenges,
                       move_unsent))
BOOST_DESCRIBE_STRUCT(Scene, (),
                      (revision, game_number, view, owner, controlled, settings, opponent, turn,
                       offered, advice, advising, can_undo, by_hand, opponents, clocks, draw_offer,
                       draw_declined, warning, online, lobby, first_move))
}  // namespace session
namespace lichess {
BOOST_DESCRIBE_STRUCT(Account, (), (url, token))
BOOST_DESCRIBE_ENUM(FindGame::Way, seek, challenge, accept, resume, computer)
BOOST_DESCRIBE_STRUCT(FindGame, (), (way, name, clock, rated, replace, level))
BOOST_DESCRIBE_STRUCT(DeclineChallenge, (), (id))
}  // namespace lichess
namespace robot {
BOOST_DESCRIBE_ENUM(Activity, idle, moving, waiting, halted, offline)
BOOST_DESCRIBE_ENUM(Notice::Kind, stopped, stopped_unasked, reset_in_transfer, reset_in_motion,
                    was_reset, cannot_save, command_refused, firmware_outdated, grip_missed,
                    transfer_went_wrong, gantry_fault, other_halt, stopping, stop_unconfirmed,
                    offline, transfer_unfinished, set_up_board, supply_pieces, exchange_pawn,
                    moves_wait, paused, sensor_offline, view_blocked, board_differs, illegal_move,
                    finish_move, make_move, which_move, enter_move, may_castle, may_move_on,
                    choose_promotion, halted, has_moves, in_transfer)
BOOST_DESCRIBE_ENUM(Notice::Slots, none, leave, empty)
BOOST_DESCRIBE_STRUCT(PieceRequest, (), (square, wanted, replaces))
BOOST_DESCRIBE_STRUCT(Notice, (),
                      (kind, detail, transfer, requests, wanted, believed, moves_follow, slots,
                       moves))

void tag_invoke(boost::json::value_from_tag /*tag*/, boost::json::value& json,
                const Transfer& transfer) {
  json = {{"piece", boost::json::value_from(transfer.piece)},
          {"from", to_text(transfer.from)},
          {"to", to_text(transfer.to)}};
}
boost::json::result<Transfer> tag_invoke(boost::json::try_value_to_tag<Transfer> /*tag*/,
                                         const boost::json::value& json) {
  const auto place = [&](const char* end) { return parse_place(json.at(end).as_string()).value(); };
  return Transfer{boost::json::value_to<Piece>(json.at("piece")), place("from"), place("to")};
}
}  // namespace robot
namespace sensor {
BOOST_DESCRIBE_ENUM(State, none, ready, blocked, mismatch, offline)
BOOST_DESCRIBE_STRUCT(Preview, (), (squares, jpeg, width, height, corners, pieces, fallen, warning))
}  // namespace sensor

namespace host {

using platform::from_indexed_json;
using platform::to_indexed_json;

BOOST_DESCRIBE_ENUM(ArmPlays, both, engine)
BOOST_DESCRIBE_STRUCT(ArmSettings, (), (port, calibration, speed_percent, simulation_speed))
BOOST_DESCRIBE_ENUM(SensorSettings::Kind, none, sim, camera, reed, dgt)
BOOST_DESCRIBE_STRUCT(SensorSettings, (), (kind, source, corners))
BOOST_DESCRIBE_STRUCT(Settings, (), (arm, arm_plays, engine, sensor, opponents))
BOOST_DESCRIBE_STRUCT(GameUpdate, (), (owner, game, by_hand, replace, doubt, continues, begins))
BOOST_DESCRIBE_STRUCT(Sync, (), (placement))
BOOST_DESCRIBE_STRUCT(TestSquare, (), (square))
BOOST_DESCRIBE_STRUCT(AddMove, (), (move))
BOOST_DESCRIBE_STRUCT(SetCorners, (), (corners))
BOOST_DESCRIBE_STRUCT(MoveSimulated, (), (from, to))
BOOST_DESCRIBE_STRUCT(KnockOver, (), (square))
BOOST_DESCRIBE_STRUCT(ArrangeSimulated, (), (start))
BOOST_DESCRIBE_STRUCT(BeginLesson, (), (port, robot, gripper, sizes))
BOOST_DESCRIBE_ENUM(TeachAction::Kind, jog, shift, jog_claw, toggle_claw, accept, pass_over,
                    trust_fit, go_back, go_to, test_move)
BOOST_DESCRIBE_STRUCT(TeachAction, (), (kind, index, by, name))
BOOST_DESCRIBE_STRUCT(ActiveTransfer, (), (piece, from, to, fetched))
BOOST_DESCRIBE_STRUCT(Status, (),
                      (fen, board, slots, arm, port, behind, message, fault, settled, mishaps,
                       notices, carrying, sensor, sensor_kind, teaching))
BOOST_DESCRIBE_STRUCT(Welcome, (), (settings, daemon))
BOOST_DESCRIBE_STRUCT(Reply, (), (done, text, status, refusal))
BOOST_DESCRIBE_STRUCT(Remark, (), (text, notices))
BOOST_DESCRIBE_STRUCT(Saving, (), (seconds))

void tag_invoke(boost::json::value_from_tag /*tag*/, boost::json::value& json,
                const ArmCommand& command) {
  json = {to_indexed_json(command.action), command.time};
}

ArmCommand tag_invoke(boost::json::value_to_tag<ArmCommand> /*tag*/,
                      const boost::json::value& json) {
  return {from_indexed_json<decltype(ArmCommand::action)>(json.at(0)),
          json.at(1).to_number<platform::Timestamp>()};
}

namespace {

namespace json = boost::json;

/// Both ends are the same program, so any change to the messages takes a new number.
constexpr int protocol_version = 9;

template <class T>
std::string to_line(const T& content) {
  return json::serialize(json::array{protocol_version, to_indexed_json(content)}) + '\n';
}

template <class T>
T from_line(std::string_view line) {
  json::parse_options options;
  options.allow_invalid_utf8 = true;  // A path is bytes.
  json::error_code error;
  const json::value value = json::parse(line, error, {}, options);
  const json::array* const parts = value.if_array();
  if (parts == nullptr || parts->size() != 2)
    throw InputError(text::quote(line) + " is no message");
  if (parts->front() != protocol_version) {
    throw InputError("the running bridge is of another release; end it and start it again");
  }
  try {
    return from_indexed_json<T>(parts->back());
  } catch (const std::exception& failure) {
    throw InputError(text::quote(line) + " is no message: " + failure.what());
  }
}

}  // namespace

std::string encode(const Request& request) { return to_line(request); }
std::string encode(const Message& message) { return to_line(message); }
Request decode_request(std::string_view line) { return from_line<Request>(line); }
Message decode_message(std::string_view line) { return from_line<Message>(line); }

std::string to_json(const Status& status) { return json::serialize(json::value_from(status)); }
json::value to_json_value(const std::optional<robot::Notice>& notice) {
  return json::value_from(notice);
}
std::string to_json(const session::Scene& scene) {
  return json::serialize(json::value_from(scene));
}
std::string to_json(const sensor::Preview& preview) {
  return json::serialize(json::value_from(preview));
}
std::string to_json(const std::vector<games::Kind>& kinds) {
  return json::serialize(json::value_from(kinds));
}

json::value to_json_value(const session::View& view) { return json::value_from(view); }
json::value to_json_value(const std::vector<games::MoveDescription>& moves) {
  return json::value_from(moves);
}

std::string to_public_json(const Status& status) {
  return json::serialize(
      json::object{{"fen", status.fen},
                   {"board", status.board},
                   {"slots", status.slots},
                   {"arm", text::name_in(robot::activity_names, status.arm)},
                   {"port", text::to_utf8(status.port)},
                   {"behind", status.behind},
                   {"message", text::to_utf8(status.message)},
                   {"sensor", text::name_in(sensor::state_names, status.sensor)}});
}

}  // namespace host
}  // namespace ajeeb
