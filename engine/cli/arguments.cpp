#include "engine/cli/arguments.hpp"

#include "engine/text/errors.hpp"
#include "engine/text/words.hpp"

namespace ajeeb::cli {

Arguments::Arguments(std::span<const std::string> words, const std::set<std::string>& switches,
                     const std::set<std::string>& with_values) {
  for (auto word = words.begin(); word != words.end(); ++word) {
    const std::size_t equals = word->find('=');
    const std::string name = word->substr(0, equals);
    if (switches.contains(*word)) {
      options_[name] = "";
    } else if (with_values.contains(name)) {
      if (equals == std::string::npos && word + 1 == words.end())
        throw UsageError(name + " needs a value");
      options_[name] = equals == std::string::npos ? *++word : word->substr(equals + 1);
    } else if (word->starts_with("--")) {
      throw UsageError("unknown option " + text::quote(*word));
    } else if (operand_) {
      throw UsageError("unexpected argument " + text::quote(*word));
    } else {
      operand_ = *word;
    }
  }
}

std::optional<std::string> Arguments::value(const std::string& option) const {
  if (!has(option)) return std::nullopt;
  return options_.at(option);
}

std::optional<int> Arguments::number(const std::string& option, int least, int most) const {
  if (!has(option)) return std::nullopt;
  return parse_number(option, options_.at(option), least, most);
}

int parse_number(const std::string& what, std::string_view word, int least, int most) {
  const auto number = text::to_integer(word);
  if (!number || *number < least || *number > most) {
    throw UsageError(what + " must be a number from " + std::to_string(least) + " to " +
                     std::to_string(most) + ", not " + text::quote(word));
  }
  return static_cast<int>(*number);
}

}  // namespace ajeeb::cli
