#include "bridge/web/page_message.hpp"

#include "bridge/host/arm_command.hpp"
#include "bridge/host/json_members.hpp"
#include "bridge/net/web_server.hpp"
#include "bridge/records/game_file.hpp"
#include "engine/text/encoding.hpp"

namespace ajeeb::web {
namespace {

namespace json = boost::json;
using host::JsonMembers;

JsonMembers members_of(std::string_view text) {
  json::error_code error;
  json::value value = json::parse(text, error);
  if (!value.is_object()) throw InputError("a message is a JSON object, not " + text::quote(text));
  return JsonMembers(std::move(value.get_object()));
}

/// What a new game and a loaded one both take.
session::GameOptions read_players(const JsonMembers& members) {
  const std::optional<std::string> clock = members.find<std::string>("clock");
  return {.people = members.find<std::string>("people"),
          .evaluator = members.find<std::string>("evaluator"),
          .elo = members.find<int>("elo"),
          .depth = 0,
          .replace = true,
          .engine = members.find<std::string>("opponent"),
          .clock = clock ? std::optional(session::TimeControl::parse(*clock)) : std::nullopt,
          .warns = members.find<bool>("warns")};
}

session::NewGame read_new_game(const JsonMembers& members) {
  session::GameOptions options = read_players(members);
  options.kind = members.find<std::string>("kind");
  options.rule = members.find<std::string>("rule");
  options.start = members.find<std::string>("start").value_or("");
  options.chess960 = members.find<bool>("chess960").value_or(false);
  return {options};
}

session::Resign read_resignation(const JsonMembers& members) {
  session::Resign resignation{.game_number = members.find<std::uint64_t>("game_number")};
  if (members.has("side")) resignation.side = members.parsed("side", games::parse_side);
  return resignation;
}

/// Nothing for a name that is not the sensor's.
std::optional<host::SensorCommand> read_sensor_command(const std::string& name,
                                                       const JsonMembers& members) {
  const auto square = [&](const char* member) {
    return members.parsed(member, chess::parse_square);
  };
  if (name == "preview") return host::GetPreview();
  if (name == "corners") return host::SetCorners{members.get<std::string>("corners")};
  if (name == "sim-move")
    return host::MoveSimulated{square("from"),
                               members.has("to") ? std::optional(square("to")) : std::nullopt};
  if (name == "sim-knock") return host::KnockOver{square("square")};
  if (name == "sim-arrange") return host::ArrangeSimulated{members.get<bool>("start")};
  return std::nullopt;
}

/// Nothing for a name that is not of teaching.
std::optional<host::TeachCommand> read_teach_command(const std::string& name,
                                                     const JsonMembers& members) {
  const auto word = [&](const char* member) {
    return members.find<std::string>(member).value_or("");
  };
  if (name == "lesson") return host::GetLesson();
  if (name == "begin-lesson")
    return host::BeginLesson{word("port"), word("robot"), word("gripper"),
                             members.find<std::map<std::string, double>>("sizes").value_or(
                                 std::map<std::string, double>())};
  if (name == "end-lesson") return host::EndLesson();
  if (name != "teach") return std::nullopt;
  const auto parse_kind = [](const std::string& kind) {
    return text::find_name<host::TeachAction::Kind>(host::TeachAction::kind_names, kind);
  };
  return host::TeachAction{members.parsed("kind", parse_kind),
                           members.find<std::size_t>("index").value_or(0),
                           members.find<double>("by").value_or(0), word("name")};
}

/// Nothing for a name that is not of Lichess.
std::optional<lichess::Request> read_lichess_request(const std::string& name,
                                                     const JsonMembers& members) {
  using lichess::FindGame;
  if (name == "lobby") return lichess::OpenLobby();
  if (name == "stop-looking") return lichess::StopLooking();
  if (name == "decline") return lichess::DeclineChallenge{members.get<std::string>("name")};
  if (name != "find") return std::nullopt;
  const auto parse_way = [](const std::string& way) {
    return text::find_name<FindGame::Way>(FindGame::way_names, way);
  };
  return FindGame{members.parsed("way", parse_way),
                  members.find<std::string>("name").value_or(""),
                  session::TimeControl::parse(members.find<std::string>("clock").value_or("none")),
                  members.find<bool>("rated").value_or(false),
                  true,
                  members.find<int>("level").value_or(1)};
}

std::string file_name_in(const JsonMembers& members) {
  return text::one_line(members.find<std::string>("name").value_or("the file"));
}

/// Nothing for a name that is not the library's.
std::optional<LibraryRequest> read_library_request(const JsonMembers& members) {
  const std::string name = members.find<std::string>("do").value_or("");
  const auto word = [&](const char* member) { return members.get<std::string>(member); };
  const auto fen = [&](const char* member) {
    return members.find<std::string>(member).value_or("");
  };
  if (name == "games")
    return ListGames{members.get<std::size_t>("count"),
                     members.find<std::size_t>("skip").value_or(0)};
  if (name == "list") return ListUpload{file_name_in(members)};
  if (name == "study") return OpenStudy{word("name"), members.find<int>("index").value_or(1)};
  if (name == "review") return ReviewStudy();
  if (name == "play-on") return PlayOn{members.get<std::size_t>("moves"), word("people")};
  if (name == "rules") return GetRules{word("kind"), word("rule"), fen("start")};
  if (name != "fen") return std::nullopt;
  return CheckPosition{
      word("kind"),
      {games::parse_layout(word("board")), members.parsed("to_move", games::parse_side)},
      {members.find<bool>("chess960").value_or(false), fen("drawn_from")}};
}

host::Request read_request(const JsonMembers& members) {
  const std::string name = members.find<std::string>("do").value_or("");
  const auto word = [&](const char* member) {
    return members.find<std::string>(member).value_or("");
  };
  const auto revision = [&] { return members.find<std::uint64_t>("revision"); };
  if (name == "play") return session::PlayMove{word("move"), revision()};
  if (name == "undo") return session::Undo{revision()};
  if (name == "resign") return read_resignation(members);
  if (name == "new") return read_new_game(members);
  if (name == "load") return session::LoadGame{.options = read_players(members)};
  if (name == "advise") return session::Advise();
  if (name == "draw") return session::Draw{members.get<bool>("wanted"), revision()};
  if (name == "offer-draw") return session::Draw{.is_offer = true};
  if (name == "sure") return session::AnswerWarning{members.get<bool>("is_sure")};
  if (name == "hands") return session::SetOwnPieces{members.get<bool>("by_hand")};
  if (name == "retry") return session::StartEngine();
  if (name == "pgn") return session::ExportGame();
  if (name == "stop") return host::ArmCommand{host::Stop()};
  if (name == "resume") return host::ArmCommand{host::Resume()};
  if (name == "pause") return host::ArmCommand{host::Pause()};
  if (name == "reset") return host::ArmCommand{host::Reset()};
  if (name == "sync") return host::sync_command(word("board"));
  if (name == "sketch") return host::GetSketch();
  if (const auto command = read_teach_command(name, members)) return *command;
  if (const auto command = read_sensor_command(name, members)) return *command;
  if (const auto request = read_lichess_request(name, members)) return *request;
  throw InputError("the page cannot do " + text::quote(name));
}

/// Null unless the request is one to load a game.
session::LoadGame* loading_in(host::Request& request) {
  return std::get_if<session::LoadGame>(std::get_if<session::Request>(&request));
}

}  // namespace

PageMessage read_page_message(std::string_view text) {
  PageMessage message;
  try {
    const std::size_t end = std::min(text.find('\0'), text.size());
    if (end > net::WebServer::largest_text) throw InputError("the message is too long");
    const JsonMembers members = members_of(text.substr(0, end));
    message.id = members.find<std::int64_t>("id").value_or(0);
    message.for_library = read_library_request(members);
    host::Request request = message.for_library ? host::Request() : read_request(members);
    const std::string_view file = text.substr(std::min(end + 1, text.size()));
    const auto time = members.find<platform::Timestamp>("time");
    if (auto* const command = std::get_if<host::ArmCommand>(&request); command != nullptr && time)
      command->time = std::min(command->time, *time);
    if (loading_in(request) != nullptr) {
      message.upload = {file_name_in(members), members.find<int>("index").value_or(1),
                        std::string(file)};
    } else if (auto* const bytes = message.for_library ? bytes_in(*message.for_library) : nullptr) {
      *bytes = file;
    } else if (end < text.size()) {
      throw InputError("that message takes no file");
    }
    if (const auto other = members.unread())
      throw InputError("that message takes no " + text::quote(*other));
    message.request = request;
  } catch (const InputError& error) {
    message.fault = error.what();
  }
  return message;
}

void PageMessage::read_upload() {
  if (!upload || !fault.empty()) return;
  try {
    loading_in(request)->game =
        records::parse_game(upload->name, std::move(upload->bytes), upload->index)->record();
  } catch (const InputError& error) {
    fault = error.what();
  }
  upload.reset();
}

std::string reply_message(std::int64_t id, bool done, const std::string& text,
                          const std::optional<robot::Notice>& refusal) {
  return topic_message(
      "reply",
      json::serialize(json::object{
          {"id", id}, {"done", done}, {"text", text}, {"refusal", host::to_json_value(refusal)}}));
}

std::string remark_message(const std::string& text) {
  return topic_message("remark", json::serialize(json::value(text)));
}

// A browser closes a WebSocket that brings anything but UTF-8, and paths and engines' words are
// bytes.
std::string topic_message(const std::string& topic, const std::string& json) {
  return "{\"" + topic + "\":" + text::to_utf8(json) + '}';
}

}  // namespace ajeeb::web
