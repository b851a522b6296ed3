#pragma once

#include <boost/json.hpp>
#include <optional>
#include <set>
#include <string>

#include "engine/text/errors.hpp"
#include "engine/text/words.hpp"

namespace ajeeb::host {

/// Reads the members of a JSON object. Each InputError names the one that is missing or wrong.
class JsonMembers {
 public:
  explicit JsonMembers(boost::json::object object) : object_(std::move(object)) {}

  /// Parses one of our stored files, which must have a `version` from 1 to `latest_version`.
  [[nodiscard]] static JsonMembers of_file(std::string_view text, int latest_version);

  [[nodiscard]] bool has(std::string_view name) const { return object_.contains(name); }

  template <class T>
  [[nodiscard]] std::optional<T> find(std::string_view name) const {
    if (!has(name)) return std::nullopt;
    auto converted = boost::json::try_value_to<T>(object_.at(name));
    if (!converted) refuse(name);
    read_.emplace(name);
    return std::move(*converted);
  }

  template <class T>
  [[nodiscard]] T get(std::string_view name) const {
    std::optional<T> value = find<T>(name);
    if (!value) throw InputError(text::quote(name) + " is missing");
    return std::move(*value);
  }

  /// `parse` returns an empty optional for a text that it does not recognise.
  template <class Parse>
  [[nodiscard]] auto parsed(std::string_view name, Parse parse) const {
    const auto meaning = parse(get<std::string>(name));
    if (!meaning) refuse(name);
    return *meaning;
  }

  /// An enum that is stored as its entry in `names`.
  template <class Enum, class Names>
  [[nodiscard]] Enum named(std::string_view name, const Names& names) const {
    return parsed(name,
                  [&](const std::string& word) { return text::find_name<Enum>(names, word); });
  }

  /// False if the member is absent.
  [[nodiscard]] bool flag(std::string_view name) const { return find<bool>(name).value_or(false); }
  [[nodiscard]] std::optional<JsonMembers> find_object(std::string_view name) const;

  /// The name of a member that has not been read, if there is one.
  [[nodiscard]] std::optional<std::string> unread() const;

  [[noreturn]] void refuse(std::string_view name) const;

 private:
  boost::json::object object_;
  mutable std::set<std::string> read_;
};

}  // namespace ajeeb::host
