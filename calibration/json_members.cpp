#include "calibration/json_members.hpp"

#include <fmt/core.h>

#include <boost/json/basic_parser_impl.hpp>
#include <boost/json/value_stack.hpp>
#include <limits>

#include "engine/text/errors.hpp"
#include "engine/text/words.hpp"

namespace ajeeb::calibration {
namespace {

namespace json = boost::json;

/// Builds values as Boost.JSON's own parser does, but keeps the outermost members apart: an object
/// would silently keep only the last of two equal keys.
class Handler {
 public:
  using Error = boost::system::error_code&;
  using Text = json::string_view;

  static constexpr std::size_t max_object_size = std::numeric_limits<std::uint32_t>::max();
  static constexpr std::size_t max_array_size = max_object_size;
  static constexpr std::size_t max_key_size = max_object_size;
  static constexpr std::size_t max_string_size = max_object_size;

  std::vector<JsonMember> members;
  int line = 0;

  bool on_object_begin(Error) { return begin(true); }
  bool on_array_begin(Error) { return begin(false); }
  bool on_object_end(std::size_t size, Error) {
    return --depth_ == 0 || end([&] { stack_.push_object(size); });
  }
  bool on_array_end(std::size_t size, Error) {
    --depth_;
    return end([&] { stack_.push_array(size); });
  }

  bool on_key_part(Text part, std::size_t, Error) { return gather(part); }
  bool on_string_part(Text part, std::size_t, Error) { return gather(part); }
  bool on_key(Text part, std::size_t, Error) {
    gather(part);
    if (depth_ > 1) {
      stack_.push_key(std::exchange(gathered_, {}));
    } else {
      members.push_back({std::exchange(gathered_, {}), {}, line});
      stack_.reset();
    }
    return true;
  }
  bool on_string(Text part, std::size_t, Error) {
    return gather(part) && end([&] { stack_.push_string(std::exchange(gathered_, {})); });
  }

  bool on_int64(std::int64_t value, Text, Error) {
    return end([&] { stack_.push_int64(value); });
  }
  bool on_uint64(std::uint64_t value, Text, Error) {
    return end([&] { stack_.push_uint64(value); });
  }
  bool on_double(double value, Text, Error) {
    return end([&] { stack_.push_double(value); });
  }
  bool on_bool(bool value, Error) {
    return end([&] { stack_.push_bool(value); });
  }
  bool on_null(Error) {
    return end([&] { stack_.push_null(); });
  }

  static bool on_document_begin(Error) { return true; }
  static bool on_document_end(Error) { return true; }
  static bool on_number_part(Text, Error) { return true; }
  static bool on_comment_part(Text, Error) { return true; }
  static bool on_comment(Text, Error) { return true; }

 private:
  void need_object(bool is_object) const {
    if (depth_ == 0 && !is_object)
      throw InputError(fmt::format("line {}: the file must begin with {{", line));
  }
  bool begin(bool is_object) {
    need_object(is_object);
    ++depth_;
    return true;
  }
  bool gather(Text part) {
    gathered_.append(part.data(), part.size());
    return true;
  }
  template <class Push>
  bool end(Push push_value) {
    need_object(false);
    push_value();
    if (depth_ == 1) members.back().value = stack_.release();
    return true;
  }

  json::value_stack stack_;
  std::string gathered_;
  int depth_ = 0;
};

}  // namespace

std::vector<JsonMember> parse_json_members(std::string_view text) {
  json::parse_options options;
  options.allow_comments = true;
  options.allow_trailing_commas = true;
  json::basic_parser<Handler> parser(options);
  boost::system::error_code error;
  const auto fail = [&](const std::string& cause) {
    throw InputError(fmt::format("line {}: {}", parser.handler().line, cause));
  };

  // Fed a line at a time, the parser tells on which line it fails.
  for (const std::string_view content : text::split(text, '\n')) {
    ++parser.handler().line;
    const std::string line = std::string(content) + '\n';
    const std::size_t used = parser.write_some(true, line.data(), line.size(), error);
    if (error)
      fail(
          fmt::format("not valid JSON ({}) at {}", error.message(), text::quote(text::trim(line))));
    if (used < line.size()) fail("there is more after the closing }");
  }
  parser.write_some(false, nullptr, 0, error);
  if (error) fail("the file ends before its closing }");
  return std::move(parser.handler().members);
}

}  // namespace ajeeb::calibration
