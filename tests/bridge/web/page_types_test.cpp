// Generates the first part of the page's types.js from the C++ structs, and checks that the file is
// up to date. With AJEEB_UPDATE_TYPES=1 in the environment, it rewrites that part instead.

#include <fmt/core.h>

#include <boost/core/demangle.hpp>
#include <cstdlib>
#include <fstream>
#include <map>

#include "bridge/host/lesson_view.hpp"
#include "bridge/host/message_json.hpp"
#include "bridge/host/settings_view.hpp"
#include "bridge/records/game_list.hpp"
#include "bridge/web/page_actions.hpp"
#include "bridge/web/page_message.hpp"
#include "bridge/web/study.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/files.hpp"

namespace ajeeb::web {
namespace {

namespace describe = boost::describe;

/// The structs that a page is sent. Those inside them are found automatically.
using SentToPage =
    boost::mp11::mp_list<session::Scene, host::Status, games::Kind, sensor::Preview,
                         records::GameSummary, Study, ReviewProgress, Sideline, PhonesView,
                         host::SettingsView, host::view::LessonReply, PageReply>;

template <class T>
constexpr bool is_optional_type = boost::mp11::mp_similar<T, std::optional<int>>::value;

/// Writes JSDoc typedefs for the JSON that Boost.JSON makes of C++ types.
class TypeWriter {
 public:
  /// The TypeScript type of T. Defines each named type that it needs.
  template <class T>
  std::string type_of() {
    if constexpr (std::is_same_v<T, bool>) {
      return "boolean";
    } else if constexpr (std::is_arithmetic_v<T>) {
      return "number";
    } else if constexpr (std::is_convertible_v<T, std::string_view> ||
                         std::is_same_v<T, chess::Square> || std::is_same_v<T, chess::Piece>) {
      return "string";
    } else if constexpr (std::is_same_v<T, robot::Transfer>) {
      return define<T>({"piece: string", "from: string", "to: string"}, ", ", "{", "}");
    } else if constexpr (std::is_same_v<T, host::view::PoseDrawing>) {
      return "PoseDrawing";
    } else if constexpr (std::is_same_v<T, session::SharedEntry>) {
      return type_of<session::Entry>();
    } else if constexpr (is_optional_type<T>) {
      return type_of<typename T::value_type>() + " | null";
    } else if constexpr (describe::has_describe_enumerators<T>::value) {
      return define<T>(enumerators_of<T>(), " | ", "", "");
    } else if constexpr (describe::has_describe_members<T>::value) {
      if constexpr (requires(T by_color) { by_color[chess::Color::white]; })
        return '{' + members_of<T>().front() + '}';
      return define<T>(members_of<T>(), ", ", "{", "}");
    } else if constexpr (requires { typename T::mapped_type; }) {
      return "Record<string, " + type_of<typename T::mapped_type>() + '>';
    } else {
      return type_of<typename T::value_type>() + "[]";
    }
  }

  /// The typedef `Actions`, which has the fields of each action.
  std::string actions() {
    std::string lines = "/**\n * @typedef {{\n";
    for_each_page_action([&](std::string_view action, auto request, std::string_view fields) {
      std::vector<std::string> typed;
      for (const PageField& field : parse_page_fields(fields)) {
        INFO(action << " must have exactly one member called " << field.member);
        const std::size_t before = typed.size();
        visit_member(request, field.member, [&](const auto& member) {
          typed.push_back(fmt::format("{}{}: {}", field.name, field.is_optional ? "?" : "",
                                      this->type_to_send(member)));
        });
        CHECK(typed.size() == before + 1);
      }
      const std::string type = typed.empty() ? "undefined" : '{' + text::join(typed, ", ") + '}';
      lines += comment_lines(fmt::format("\"{}\": {},", action, type), " *   ", " *     ");
    });
    return lines + " * }} Actions\n */\n";
  }

  [[nodiscard]] std::string definitions() const {
    std::string all;
    for (const auto& [name, definition] : definitions_) all += definition.text;
    return all;
  }

 private:
  struct Definition {
    std::string cpp_name;
    std::string text;
  };

  template <class T>
  std::string type_to_send(const T& /*member*/) {
    if constexpr (is_optional_type<T>) {
      return type_to_send(typename T::value_type());
    } else {
      return type_of<std::conditional_t<std::is_same_v<T, session::TimeControl>, std::string, T>>();
    }
  }

  template <class T>
  std::vector<std::string> members_of() {
    std::vector<std::string> members;
    boost::mp11::mp_for_each<describe::describe_members<T, describe::mod_public>>([&](auto member) {
      using Member = std::remove_cvref_t<decltype(std::declval<T>().*member.pointer)>;
      members.push_back(std::string(member.name) + ": " + type_of<Member>());
    });
    return members;
  }

  template <class T>
  static std::vector<std::string> enumerators_of() {
    std::vector<std::string> names;
    boost::mp11::mp_for_each<describe::describe_enumerators<T>>(
        [&](auto enumerator) { names.push_back(fmt::format("\"{}\"", enumerator.name)); });
    return names;
  }

  /// The name drops the namespaces: robot::Notice::Kind becomes NoticeKind.
  template <class T>
  std::string define(const std::vector<std::string>& parts, const char* separator, const char* open,
                     const char* close) {
    const std::string cpp_name = boost::core::demangle(typeid(T).name());
    std::string name = cpp_name.substr(cpp_name.find_first_of("ABCDEFGHIJKLMNOPQRSTUVWXYZ"));
    std::erase(name, ':');
    const std::string tag =
        fmt::format("@typedef {{{}{}{}}} {}", open, text::join(parts, separator), close, name);
    const std::string text = tag.size() <= comment_width
                                 ? "/** " + tag + " */\n"
                                 : "/**\n" + comment_lines(tag, " * ", " *   ") + " */\n";
    const auto defined = definitions_.try_emplace(name, Definition{cpp_name, text}).first;
    CHECK(defined->second.cpp_name == cpp_name);  // Two types must not share a name.
    return name;
  }

  /// Breaks a long type into lines, but never between a member's name and its type.
  static std::string comment_lines(std::string_view type, const char* first, const char* others) {
    std::vector<std::string> words;
    for (const std::string_view word : text::split(type, ' ')) {
      if (words.empty() || !words.back().ends_with(':')) words.emplace_back();
      words.back() += (words.back().empty() ? "" : " ") + std::string(word);
    }
    const std::string wrapped = text::wrapped(words, comment_width);
    std::string lines;
    for (const std::string_view line : text::split(wrapped, '\n'))
      lines += (lines.empty() ? first : others) + std::string(line) + '\n';
    return lines;
  }

  static constexpr std::size_t comment_width = 93;
  std::map<std::string, Definition> definitions_;
};

TEST_CASE("The page's types match the structs that it is sent and the actions that it may send") {
  TypeWriter writer;
  boost::mp11::mp_for_each<SentToPage>([&](auto sent) { writer.type_of<decltype(sent)>(); });
  const std::string actions = writer.actions();

  const std::string path = AJEEB_SOURCE_DIR "/bridge/web/page/types.js";
  const std::string file = test::contents_of(path);
  const std::string begin = "// Start of the generated types.\n";
  const std::string expected = file.substr(0, file.find(begin)) + begin + writer.definitions() +
                               actions + file.substr(file.find("// End of the generated types."));
  if (std::getenv("AJEEB_UPDATE_TYPES") != nullptr)
    std::ofstream(path, std::ios::binary) << expected;

  const bool is_up_to_date = test::contents_of(path) == expected;
  INFO(
      "To update types.js, run: AJEEB_UPDATE_TYPES=1 build/tests/unit_tests \"The page's types*\"");
  CHECK(is_up_to_date);
}

}  // namespace
}  // namespace ajeeb::web
