#include <limits>
#include <sstream>

#include "engine/text/encoding.hpp"
#include "engine/text/text_file.hpp"
#include "engine/text/words.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/files.hpp"

namespace ajeeb::text {
namespace {

using namespace std::string_literals;
using test::has;

TEST_CASE("Any white space separates words") {
  Words words(" \tgo  depth\t3 \r");
  CHECK(words.next() == "go");
  CHECK(words.rest() == "depth\t3");
  CHECK(words.until("absent") == "depth 3");
  CHECK(words.done());
}

TEST_CASE("Only a whole number is a number") {
  CHECK(to_integer("-78") == -78);
  CHECK(to_integer("99999999999999999999999") == std::numeric_limits<std::int64_t>::max());
  for (const char* const text : {"", "-", "1x", "1.5", " 1"}) CHECK_FALSE(to_integer(text));
}

TEST_CASE("Quoted text stays on one short line") {
  CHECK(quote("a\nbestmove\r") == "'a bestmove '");
  CHECK(quote(std::string(5000, 'x')).size() < 120);
}

TEST_CASE("No C1 control is left in a line or a quotation") {
  // U+009B begins a command, as ESC [ does. The same byte is also part of other characters.
  CHECK(one_line("a\u009B2J\x9B!ě€") == "a 2J !ě€");
  CHECK(one_line("R\xE9ti") == "R\xE9ti");
  CHECK(quote("\x93O\x92Kelly\x94 \u009B2J\x9D") == "'“O’Kelly” ›2J\uFFFD'");
  CHECK(decode("\x8Aulskis \x80\x9F") == "Šulskis €Ÿ");
}

TEST_CASE("Text decodes the same from every usual encoding") {
  const std::string expected = "R\xC3\xA9ti\n1\n";
  CHECK(decode(expected) == expected);
  CHECK(decode("\xEF\xBB\xBFR\xC3\xA9ti\r\n1\r\n") == expected);
  CHECK(decode("R\xE9ti\r1\r") == expected);
  CHECK(decode("\xFF\xFER\0\xE9\0t\0i\0\n\0\x31\0\n\0"s) == expected);
  CHECK(decode("\xFE\xFF\0R\0\xE9\0t\0i\0\n\0\x31\0\n"s) == expected);
}

TEST_CASE("A file in UTF-16 without a byte order mark is refused with the remedy") {
  const test::TempFolder folder;
  for (const std::string& bytes : {"R\0\xE9\0t\0i\0"s, "\0R\0\xE9\0t\0i"s})
    CHECK_THROWS_WITH(read_file(folder.write("a.txt", bytes), 1), has("Save it as UTF-8"));
}

TEST_CASE("Files that were joined or cut decode to valid UTF-8") {
  CHECK(decode("R\xC3\xA9ti \xEF\xBB\xBFR\xE9ti") == "Réti Réti");
  CHECK(decode("\xFF\xFE\x3D\xD8\0\xDE\x3D\xD8!\0"s) == "\U0001F600\uFFFD!");
}

TEST_CASE("Bytes that only look like UTF-8 are read one at a time") {
  CHECK(decode("\xC0\xAF") == "À¯");            // An overlong form.
  CHECK(decode("\xED\xB0\xA1") == "í°¡");       // A surrogate.
  CHECK(decode("\xF4\xA1\xA1\xA1") == "ô¡¡¡");  // Past Unicode's last character.
  CHECK(decode("\xE2\xA1") == "â¡");            // Cut short.
}

TEST_CASE("Half a surrogate pair in UTF-16 costs only its own character") {
  CHECK(decode("\xFF\xFE\0\xDE!\0\x3D\xD8"s) == "\uFFFD!\uFFFD");
}

TEST_CASE("Only so much of a line is kept and the next is whole") {
  std::istringstream stream("abcdef\n\ngh");
  for (const char* const line : {"abcd", "", "gh"}) CHECK(read_line(stream, 4) == line);
  CHECK_FALSE(read_line(stream, 4));
}

TEST_CASE("A file that cannot be read is named with the cause") {
  const test::TempFolder folder;
  CHECK_THROWS_WITH(read_file(folder / "absent", 1), has("absent: No such file"));
  CHECK_THROWS_WITH(read_file(folder / ".", 1), has("directory"));
  CHECK_THROWS_WITH(read_file(folder.write("big", std::string(2 << 20, ' ')), 1),
                    has("larger than 1 MB"));
}

}  // namespace
}  // namespace ajeeb::text
