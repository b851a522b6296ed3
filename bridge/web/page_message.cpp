#include "bridge/web/page_message.hpp"

#include "bridge/host/json_members.hpp"
#include "bridge/net/web_server.hpp"
#include "bridge/records/game_file.hpp"
#include "engine/text/encoding.hpp"

namespace ajeeb::web {
namespace {

namespace json = boost::json;
using host::JsonMembers;
using host::Verb;
using session::Action;

JsonMembers members_of(std::string_view text) {
  json::error_code error;
  json::value value = json::parse(text, error);
  if (!value.is_object()) throw InputError("a message is a JSON object, not " + text::quote(text));
  return JsonMembers(std::move(value.get_object()));
}

session::Order read_order(Action action, const JsonMembers& members) {
  session::Order order{.action = action, .revision = members.find<std::uint64_t>("revision")};
  if (action == Action::play) order.move = members.find<std::string>("move").value_or("");
  if (action == Action::resign) {
    order.game_number = members.find<std::uint64_t>("game_number");
    if (members.has("side"))
      order.side = members.parsed("side", [](const std::string& name) {
        return text::find_name<games::Side>(std::span(games::people_names).first(2), name);
      });
  }
  if (action == Action::hands) order.game_options.by_hand = members.find<bool>("by_hand");
  if (action == Action::begin || action == Action::load) {
    order.game_options = {.people = members.find<std::string>("people"),
                          .evaluator = members.find<std::string>("evaluator"),
                          .elo = members.find<int>("elo"),
                          .depth = 0,
                          .replace = true};
  }
  if (action == Action::begin) {
    order.game_options.kind = members.find<std::string>("kind");
    order.game_options.rule = members.find<std::string>("rule");
    order.game_options.start = members.find<std::string>("start").value_or("");
  }
  return order;
}

host::Request read_request(const JsonMembers& members) {
  static const std::map<std::string, Action> actions = {
      {"play", Action::play},     {"undo", Action::undo},     {"resign", Action::resign},
      {"new", Action::begin},     {"advise", Action::advise}, {"hands", Action::hands},
      {"retry", Action::prepare}, {"pgn", Action::pgn},       {"load", Action::load}};
  static const std::map<std::string, Verb> arm_verbs = {{"stop", Verb::stop},
                                                        {"resume", Verb::resume},
                                                        {"pause", Verb::pause},
                                                        {"reset", Verb::reset},
                                                        {"sync", Verb::sync}};

  const std::string name = members.find<std::string>("do").value_or("");
  if (actions.contains(name)) return host::request_for(read_order(actions.at(name), members));
  if (!arm_verbs.contains(name)) throw InputError("the page cannot do " + text::quote(name));
  return {arm_verbs.at(name),
          name == "sync" ? members.find<std::string>("board").value_or("") : ""};
}

}  // namespace

PageMessage read_page_message(std::string_view text) {
  PageMessage message;
  try {
    const std::size_t end = std::min(text.find('\0'), text.size());
    if (end > net::WebServer::largest_text) throw InputError("the message is too long");
    const JsonMembers members = members_of(text.substr(0, end));
    message.id = members.find<std::int64_t>("id").value_or(0);
    host::Request request = read_request(members);
    const platform::Timestamp now = platform::timestamp();
    request.time = std::clamp<platform::Timestamp>(
        members.find<platform::Timestamp>("time").value_or(now), 1, now);
    if (request.order.action == Action::load) {
      message.upload = {text::one_line(members.find<std::string>("name").value_or("the file")),
                        members.find<int>("index").value_or(1),
                        std::string(text.substr(std::min(end + 1, text.size())))};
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
    request.order.game =
        records::parse_game(upload->name, std::move(upload->bytes), upload->index)->record();
  } catch (const InputError& error) {
    fault = error.what();
  }
  upload.reset();
}

std::string reply_message(std::int64_t id, bool done, const std::string& text) {
  return topic_message("reply",
                       json::serialize(json::object{{"id", id}, {"done", done}, {"text", text}}));
}

std::string notice_message(const std::string& text) {
  return topic_message("notice", json::serialize(json::value(text)));
}

// A browser closes a WebSocket that brings anything but UTF-8, and paths and engines' words are
// bytes.
std::string topic_message(const std::string& topic, const std::string& json) {
  return "{\"" + topic + "\":" + text::to_utf8(json) + '}';
}

}  // namespace ajeeb::web
