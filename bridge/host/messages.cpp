#include "bridge/host/messages.hpp"

#include "bridge/host/message_json.hpp"
#include "bridge/platform/json_variant.hpp"
#include "engine/text/errors.hpp"
#include "engine/text/words.hpp"

namespace ajeeb::host {

using platform::from_indexed_json;
using platform::to_indexed_json;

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

/// Both ends must be the same release, so raise this whenever a message changes.
constexpr int protocol_version = 14;

template <class T>
std::string to_line(const T& content) {
  return json::serialize(json::array{protocol_version, to_indexed_json(content)}) + '\n';
}

template <class T>
T from_line(std::string_view line) {
  json::parse_options options;
  options.allow_invalid_utf8 = true;  // A file name can be any bytes.
  json::error_code error;
  const json::value value = json::parse(line, error, {}, options);
  const json::array* const parts = value.if_array();
  if (parts == nullptr || parts->size() != 2)
    throw InputError(text::quote(line) + " is not a valid message");
  if (parts->front() != protocol_version) {
    throw InputError("the running bridge is from another release; close it and start it again");
  }
  try {
    return from_indexed_json<T>(parts->back());
  } catch (const std::exception& failure) {
    throw InputError(text::quote(line) + " is not a valid message: " + failure.what());
  }
}

}  // namespace

std::string encode(const Request& request) { return to_line(request); }
std::string encode(const Message& message) { return to_line(message); }
Request decode_request(std::string_view line) { return from_line<Request>(line); }
Message decode_message(std::string_view line) { return from_line<Message>(line); }

std::string to_json(const sensor::Preview& preview) {
  return json::serialize(json::value_from(preview));
}

}  // namespace ajeeb::host
