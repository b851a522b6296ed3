#include "bridge/host/json_members.hpp"

#include <fmt/core.h>

namespace ajeeb::host {

namespace json = boost::json;

JsonMembers JsonMembers::of_file(std::string_view text, int latest_version) {
  json::error_code error;
  json::parse_options options;
  options.allow_invalid_utf8 = true;  // A file name can be any bytes.
  json::value value = json::parse(text, error, {}, options);
  if (error) throw InputError("it is not JSON: " + error.message());
  if (!value.is_object()) throw InputError(text::quote(text) + " is not an object");

  JsonMembers members(std::move(value.get_object()));
  if (const int version = members.get<int>("version"); version < 1 || version > latest_version) {
    throw InputError(fmt::format("it is of version {}, and this release reads only {}{}", version,
                                 latest_version > 1 ? "1 to " : "", latest_version));
  }
  return members;
}

std::optional<JsonMembers> JsonMembers::find_object(std::string_view name) const {
  std::optional<json::object> object = find<json::object>(name);
  if (!object) return std::nullopt;
  return JsonMembers(std::move(*object));
}

std::optional<std::string> JsonMembers::unread() const {
  for (const json::key_value_pair& member : object_) {
    if (std::string name = member.key(); !read_.contains(name)) return name;
  }
  return std::nullopt;
}

void JsonMembers::refuse(std::string_view name) const {
  throw InputError(text::quote(name) + " cannot be " +
                   text::quote(json::serialize(object_.at(name))));
}

}  // namespace ajeeb::host
