#include "engine/uci/options.hpp"

#include <utility>

#include "engine/text/errors.hpp"

namespace ajeeb::uci {
namespace {

constexpr std::string_view empty_value = "<empty>";

}  // namespace

void Options::add_spin(std::string name, int initial, Range range, std::function<void(int)> set) {
  const std::string least = std::to_string(range.least);
  const std::string most = std::to_string(range.most);
  options_.push_back({std::move(name),
                      "spin default " + std::to_string(initial) + " min " + least + " max " + most,
                      [=, set = std::move(set)](const std::string& value) {
                        const auto number = text::to_integer(value);
                        if (!number || *number < range.least || *number > range.most) {
                          throw InputError("it takes a number from " + least + " to " + most +
                                           ", not " + text::quote(value));
                        }
                        set(static_cast<int>(*number));
                      }});
}

void Options::add_check(std::string name, bool initial, std::function<void(bool)> set) {
  options_.push_back({std::move(name), initial ? "check default true" : "check default false",
                      [set = std::move(set)](const std::string& value) {
                        set(text::choose("it", value, {"true", "false"}) == 0);
                      }});
}

void Options::add_combo(std::string name, std::vector<std::string> choices, std::size_t initial,
                        std::function<void(std::size_t)> set) {
  std::string type =
      "combo default " + choices.at(initial) + " var " + text::join(choices, " var ");
  options_.push_back({std::move(name), std::move(type),
                      [choices = std::move(choices), set = std::move(set)](
                          const std::string& value) { set(text::choose("it", value, choices)); }});
}

void Options::add_string(std::string name, const std::string& initial,
                         std::function<void(const std::string&)> set) {
  options_.push_back({std::move(name),
                      "string default " + text::one_line(initial.empty() ? empty_value : initial),
                      [set = std::move(set)](const std::string& value) {
                        set(value == empty_value ? "" : value);
                      }});
}

void Options::add_button(std::string name, std::function<void()> press) {
  options_.push_back(
      {std::move(name), "button", [press = std::move(press)](const std::string&) { press(); }});
}

std::optional<Declaration> parse_declaration(std::string_view line) {
  Declaration declared{declared_option(line)};
  if (declared.name.empty()) return std::nullopt;
  text::Words words(line);
  words.until("type");
  declared.type = words.next();
  if (text::Words rest = words; declared.type != "string") {
    rest.until("default");
    declared.initial = declared.type == "combo" ? rest.until("var") : std::string(rest.next());
  }
  auto number_after = [words](std::string_view keyword) mutable {
    words.until(keyword);
    return text::to_integer(words.next());
  };
  const auto least = number_after("min");
  const auto most = number_after("max");
  if (least && most && std::in_range<int>(*least) && std::in_range<int>(*most) && *least <= *most)
    declared.range = {static_cast<int>(*least), static_cast<int>(*most)};
  words.until("var");
  while (!words.done()) declared.choices.push_back(words.until("var"));
  return declared;
}

void Options::add_declared(const Declaration& declared) {
  if (declared.type == "spin" && declared.range) {
    add_spin(declared.name, 0, *declared.range, [](int) {});
  } else if (declared.type == "combo" && !declared.choices.empty()) {
    add_combo(declared.name, declared.choices, 0, [](std::size_t) {});
  } else if (declared.type == "check") {
    add_check(declared.name, false, [](bool) {});
  } else {
    add_button(declared.name, [] {});
  }
}

std::vector<std::string> Options::declarations() const {
  std::vector<std::string> lines;
  lines.reserve(options_.size());
  for (const Option& option : options_)
    lines.push_back("option name " + option.name + " type " + option.type);
  return lines;
}

void Options::apply(const OptionChange& change) const {
  const Option* const option = find(change.name);
  if (option == nullptr) throw InputError("there is no option " + text::quote(change.name));
  try {
    option->set(change.value);
  } catch (const InputError& error) {
    throw InputError(option->name + " is unchanged: " + error.what());
  }
}

const Options::Option* Options::find(std::string_view name) const {
  for (const Option& option : options_) {
    if (text::same_ignoring_case(option.name, name)) return &option;
  }
  return nullptr;
}

}  // namespace ajeeb::uci
