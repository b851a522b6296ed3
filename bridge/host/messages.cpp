#include "bridge/host/messages.hpp"

#include <boost/describe.hpp>
#include <boost/json.hpp>

#include "engine/text/errors.hpp"
#include "engine/text/text_file.hpp"
#include "engine/text/words.hpp"

namespace ajeeb {

namespace chess {
BOOST_DESCRIBE_STRUCT(table::Hands, (), (values))
}
namespace platform {
BOOST_DESCRIBE_STRUCT(Command, (), (program, arguments, folder))
}
namespace table {
BOOST_DESCRIBE_ENUM(Seat, gui, console, replay)
BOOST_DESCRIBE_STRUCT(GameRecord, (), (kind, start, moves, tags))
}  // namespace table
namespace arm {
BOOST_DESCRIBE_ENUM(Activity, idle, moving, waiting, halted, offline)
}

namespace host {

BOOST_DESCRIBE_ENUM(ArmPlays, both, engine)
BOOST_DESCRIBE_ENUM(Verb, status, watch, show, leave, stop, resume, park, reset, move, sync, test)
BOOST_DESCRIBE_STRUCT(ArmSettings, (), (port, calibration, speed_percent, simulation_speed))
BOOST_DESCRIBE_STRUCT(Settings, (), (arm, arm_plays, engine))
BOOST_DESCRIBE_STRUCT(Showing, (), (seat, game, hands, replace, doubt))
BOOST_DESCRIBE_STRUCT(Request, (), (verb, text, showing))
BOOST_DESCRIBE_STRUCT(Status, (),
                      (fen, board, slots, arm, port, behind, message, fault, settled, mishaps))
BOOST_DESCRIBE_STRUCT(Welcome, (), (settings, daemon, owner, game))
BOOST_DESCRIBE_STRUCT(Reply, (), (done, text, status))
BOOST_DESCRIBE_STRUCT(Notice, (), (text))

namespace {

namespace json = boost::json;

/// Both ends are the same program, so any change to the messages takes a new number.
constexpr int protocol_version = 2;

template <class T>
std::string to_line(const T& content) {
  return json::serialize(json::array{protocol_version, json::value_from(content)}) + '\n';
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
  auto content = json::try_value_to<T>(parts->back());
  if (!content)
    throw InputError(text::quote(line) + " is no message: " + content.error().message());
  return std::move(*content);
}

}  // namespace

std::string encode(const Request& request) { return to_line(request); }
std::string encode(const Message& message) { return to_line(message); }
Request decode_request(std::string_view line) { return from_line<Request>(line); }
Message decode_message(std::string_view line) { return from_line<Message>(line); }

std::string to_public_json(const Status& status) {
  return json::serialize(json::object{{"fen", status.fen},
                                      {"board", status.board},
                                      {"slots", status.slots},
                                      {"arm", text::name_in(arm::activity_names, status.arm)},
                                      {"port", text::to_utf8(status.port)},
                                      {"behind", status.behind},
                                      {"message", text::to_utf8(status.message)}});
}

}  // namespace host
}  // namespace ajeeb
