#include "bridge/cli/config_file.hpp"

#include <fmt/core.h>

#include <boost/property_tree/ini_parser.hpp>
#include <sstream>

#include "engine/text/encoding.hpp"
#include "engine/text/errors.hpp"
#include "engine/text/words.hpp"

namespace ajeeb::cli {
namespace {

constexpr std::size_t not_found = std::string_view::npos;

/// A path may hold such characters, so they cannot simply be made plain.
bool begins_typeset(std::string_view value) {
  const std::string plain = text::with_plain_typography(std::string(value));
  return value.starts_with("‘") || (plain.find_first_of("\" ") == 0 && plain[0] != value[0]);
}

/// Where the comment begins. What may or may not be one is refused, since a wrong guess could name
/// another folder or port.
std::size_t end_of_value(std::string_view rest) {
  for (std::size_t at = 0; at < rest.size(); ++at) {
    const bool begins_word = at == 0 || rest[at - 1] == ' ' || rest[at - 1] == '\t';
    if (begins_word && (rest[at] == '"' || rest[at] == '\'')) {
      at = rest.find(rest[at], at + 1);
      if (at == not_found) throw InputError("a quote is never closed");
    } else if (rest[at] == '#' && begins_word) {
      return at;
    } else if (rest[at] == '#' || (rest[at] == ';' && begins_word)) {
      throw InputError(fmt::format(
          "if {} is a comment, begin it with a space and #; if not, put the value in quotes",
          text::quote(rest.substr(at))));
    }
  }
  return rest.size();
}

/// A command with quotes around several of its words keeps them.
std::string_view unquoted(std::string_view value) {
  const bool quoted =
      value.find_first_of("\"'") == 0 && value.find(value.front(), 1) == value.size() - 1;
  return quoted ? value.substr(1, value.size() - 2) : value;
}

/// Boost's reader takes all that follows the =, and knows neither quotes nor a comment there.
std::string config_value(std::string_view rest) {
  if (begins_typeset(rest))
    throw InputError("the value begins with a typeset quote or space; type a plain one");
  return std::string(unquoted(text::trim(rest.substr(0, end_of_value(rest)))));
}

/// One entry, or none for a comment or a heading. Boost's reader is given a line at a time, since
/// it keeps no line numbers, and would refuse the second `option` of a file.
boost::property_tree::ptree read_ini_line(std::string_view line) {
  const auto refusal = [&] {
    return InputError(text::quote(line) + " is not like 'name = value'");
  };
  // The reader would pass over what follows a heading, though that may be meant as an option.
  if (line.starts_with('[') && !line.ends_with(']')) throw refusal();
  std::istringstream stream{std::string(line)};
  boost::property_tree::ptree entries;
  try {
    boost::property_tree::read_ini(stream, entries);
  } catch (const boost::property_tree::ini_parser_error&) {
    throw refusal();
  }
  return entries;
}

}  // namespace

bool may_hold_secret(std::string_view text) {
  const std::string plain = text::lower(text);
  return plain.find("lip_") != not_found ||
         (plain.find("lichess") != not_found && plain.find("token") != not_found);
}

std::vector<ConfigLine> parse_config(const std::string& file, std::string_view contents) {
  std::vector<ConfigLine> lines;
  int number = 0;
  for (const std::string_view line : text::split(contents, '\n')) {
    const std::string place = fmt::format("{}, line {}", file, ++number);
    try {
      for (const auto& [name, entry] : read_ini_line(text::trim(line))) {
        lines.push_back({text::lower(text::trim(text::with_plain_typography(name))),
                         config_value(text::trim(entry.data())), place});
      }
    } catch (const InputError& error) {
      throw InputError(place + ": " +
                       (may_hold_secret(line)
                            ? "write it as 'lichess-token = TOKEN', with nothing more"
                            : error.what()));
    }
  }
  return lines;
}

}  // namespace ajeeb::cli
