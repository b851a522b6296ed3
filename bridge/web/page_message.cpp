#include "bridge/web/page_message.hpp"

#include <boost/json.hpp>

#include "bridge/platform/web_server.hpp"
#include "bridge/table/game_file.hpp"
#include "engine/text/encoding.hpp"

namespace ajeeb::web {
namespace {

namespace json = boost::json;
using host::Verb;
using match::Action;

/// Takes the members of a message one by one, so that any that is left over can be refused.
class Fields {
 public:
  explicit Fields(std::string_view text) {
    json::error_code error;
    json::value value = json::parse(text, error);
    if (!value.is_object())
      throw InputError("a message is a JSON object, not " + text::quote(text));
    object_ = std::move(value.get_object());
  }

  template <class T>
  std::optional<T> take(std::string_view name) {
    if (!object_.contains(name)) return std::nullopt;
    const auto value = json::try_value_to<T>(object_.at(name));
    if (!value)
      throw InputError(text::quote(name) + " cannot be " +
                       text::quote(json::serialize(object_.at(name))));
    object_.erase(name);
    return *value;
  }

  void require_no_more() const {
    if (!object_.empty())
      throw InputError("that message takes no " + text::quote(object_.begin()->key()));
  }

 private:
  json::object object_;
};

match::Order read_order(Action action, Fields& fields) {
  match::Order order{.action = action, .revision = fields.take<std::uint64_t>("revision")};
  if (action == Action::play) order.move = fields.take<std::string>("move").value_or("");
  if (action == Action::hands) order.wish.by_hand = fields.take<bool>("by_hand");
  if (action == Action::begin || action == Action::load) {
    order.wish = {.people = fields.take<std::string>("people"),
                  .evaluator = fields.take<std::string>("evaluator"),
                  .elo = fields.take<int>("elo"),
                  .depth = 0,
                  .replace = true};
  }
  if (action == Action::begin) {
    order.wish.kind = fields.take<std::string>("kind");
    order.wish.rule = fields.take<std::string>("rule");
    order.wish.start = fields.take<std::string>("start").value_or("");
  }
  return order;
}

host::Request read_request(Fields& fields) {
  static const std::map<std::string, Action> actions = {
      {"play", Action::play},     {"undo", Action::undo},     {"resign", Action::resign},
      {"new", Action::begin},     {"advise", Action::advise}, {"hands", Action::hands},
      {"retry", Action::prepare}, {"pgn", Action::pgn},       {"load", Action::load}};
  static const std::map<std::string, Verb> arm_verbs = {{"stop", Verb::stop},
                                                        {"resume", Verb::resume},
                                                        {"park", Verb::park},
                                                        {"reset", Verb::reset},
                                                        {"sync", Verb::sync}};

  const std::string name = fields.take<std::string>("do").value_or("");
  if (actions.contains(name)) return host::request_for(read_order(actions.at(name), fields));
  if (!arm_verbs.contains(name)) throw InputError("the page cannot do " + text::quote(name));
  return {arm_verbs.at(name), name == "sync" ? fields.take<std::string>("board").value_or("") : ""};
}

}  // namespace

PageMessage read_page_message(std::string_view text) {
  PageMessage message;
  try {
    const std::size_t end = std::min(text.find('\0'), text.size());
    if (end > platform::WebServer::largest_text) throw InputError("the message is too long");
    Fields fields(text.substr(0, end));
    message.id = fields.take<std::int64_t>("id").value_or(0);
    const host::Request request = read_request(fields);
    if (request.order.action == Action::load) {
      message.upload = {text::one_line(fields.take<std::string>("name").value_or("the file")),
                        fields.take<int>("index").value_or(1),
                        std::string(text.substr(std::min(end + 1, text.size())))};
    } else if (end < text.size()) {
      throw InputError("that message takes no file");
    }
    fields.require_no_more();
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
        table::parse_game(upload->name, std::move(upload->bytes), upload->index)->record();
  } catch (const InputError& error) {
    fault = error.what();
  }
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
