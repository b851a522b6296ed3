#include "calibration/file/json_tree.hpp"

#include <fmt/core.h>

#include <boost/json/basic_parser_impl.hpp>
#include <limits>
#include <set>
#include <utility>

#include "engine/text/errors.hpp"
#include "engine/text/words.hpp"

namespace ajeeb::calibration {
namespace {

namespace json = boost::json;

/// A handler for Boost.JSON's parser. Boost's own values would not do, because they have no line
/// numbers and silently keep only the last of two equal keys.
class TreeBuilder {
 public:
  using Error = boost::system::error_code&;
  using Text = json::string_view;

  static constexpr std::size_t max_object_size = std::numeric_limits<std::uint32_t>::max();
  static constexpr std::size_t max_array_size = max_object_size;
  static constexpr std::size_t max_key_size = 200;  ///< Small, as each array element copies it.
  static constexpr std::size_t max_string_size = max_object_size;

  JsonNode root;
  int line = 0;

  bool on_object_begin(Error) { return begin(JsonNode::Object()); }
  bool on_array_begin(Error) { return begin(JsonNode::Array()); }
  bool on_object_end(std::size_t, Error) { return end(); }
  bool on_array_end(std::size_t, Error) { return end(); }

  bool on_key_part(Text part, std::size_t, Error) { return gather(part); }
  bool on_string_part(Text part, std::size_t, Error) { return gather(part); }
  bool on_key(Text part, std::size_t, Error) {
    gather(part);
    key_ = std::exchange(gathered_, {});
    return true;
  }
  bool on_string(Text part, std::size_t, Error) {
    return gather(part) && add(std::exchange(gathered_, {}));
  }
  bool on_int64(std::int64_t value, Text, Error) { return add(static_cast<double>(value)); }
  bool on_uint64(std::uint64_t value, Text, Error) { return add(static_cast<double>(value)); }
  bool on_double(double value, Text, Error) { return add(value); }
  bool on_bool(bool value, Error) { return add(value); }
  bool on_null(Error) { return add(nullptr); }

  static bool on_document_begin(Error) { return true; }
  static bool on_document_end(Error) { return true; }
  static bool on_number_part(Text, Error) { return true; }
  static bool on_comment_part(Text, Error) { return true; }
  static bool on_comment(Text, Error) { return true; }

 private:
  using Value = decltype(JsonNode::value);

  bool gather(Text part) {
    gathered_.append(part.data(), part.size());
    return true;
  }
  bool add(Value value) { return begin(std::move(value)) && end(); }
  bool begin(Value value) {
    if (open_.empty() && !std::holds_alternative<JsonNode::Object>(value))
      throw InputError(fmt::format("line {}: the file must begin with {{", line));
    if (!open_.empty() && std::holds_alternative<JsonNode::Array>(open_.back().value))
      key_ = open_.back().key;
    open_.push_back({key_, line, std::move(value)});
    return true;
  }
  bool end() {
    JsonNode node = std::move(open_.back());
    open_.pop_back();
    (open_.empty() ? root : open_.back().children.emplace_back()) = std::move(node);
    return true;
  }

  std::vector<JsonNode> open_;
  std::string key_;
  std::string gathered_;
};

template <class Kind>
const Kind& value_as(const JsonNode& node, std::string_view otherwise) {
  if (!std::holds_alternative<Kind>(node.value)) node.refuse(otherwise);
  return std::get<Kind>(node.value);
}

}  // namespace

void JsonNode::refuse(std::string_view fault) const {
  throw InputError(fmt::format("line {}: {} {}", line, text::quote(key), fault));
}

const std::vector<JsonNode>& JsonNode::members() const {
  value_as<Object>(*this, "must be an object, in { }");
  return children;
}

const std::vector<JsonNode>& JsonNode::elements() const {
  value_as<Array>(*this, "must be a list, in [ ]");
  return children;
}

const std::string& JsonNode::string() const {
  return value_as<std::string>(*this, "must be a name, in quotes");
}

bool JsonNode::boolean() const { return value_as<bool>(*this, "must be true or false"); }

double JsonNode::number(double least, double most) const {
  const std::string fault = fmt::format("must be a number from {:g} to {:g}", least, most);
  const double found = value_as<double>(*this, fault);
  if (found < least || found > most) refuse(fault);
  return found;
}

JsonNode parse_json(std::string_view text) {
  json::parse_options options;
  options.allow_comments = true;
  options.allow_trailing_commas = true;
  json::basic_parser<TreeBuilder> parser(options);
  boost::system::error_code error;
  const auto fail = [&](const std::string& cause) {
    throw InputError(fmt::format("line {}: {}", parser.handler().line, cause));
  };

  // The parser reports no positions, so it is fed one line at a time.
  for (const std::string_view content : text::split(text, '\n')) {
    ++parser.handler().line;
    const std::string line = std::string(content) + '\n';
    const std::size_t used = parser.write_some(true, line.data(), line.size(), error);
    if (error)
      fail(
          fmt::format("not valid JSON ({}) at {}", error.message(), text::quote(text::trim(line))));
    if (used < line.size()) fail("there is text after the closing }");
  }
  parser.write_some(false, nullptr, 0, error);
  if (error) fail("the file ends before its closing }");
  return std::move(parser.handler().root);
}

std::string plain(std::string_view name) { return text::lower(text::trim(name)); }

void read_members(const JsonNode& object, const Readers& readers, const Read& other) {
  std::set<std::string> seen;
  for (const JsonNode& member : object.members()) {
    if (const auto reader = readers.find(plain(member.key)); reader != readers.end()) {
      if (!seen.insert(reader->first).second) member.refuse("is given twice");
      reader->second(member);
    } else if (other) {
      other(member);
    } else {
      std::vector<std::string> known;
      for (const auto& entry : readers) known.push_back(entry.first);
      member.refuse("is not one of " + text::join(known, ", "));
    }
  }
}

}  // namespace ajeeb::calibration
