#include "engine/chess/epd.hpp"

#include "engine/text/encoding.hpp"
#include "engine/text/errors.hpp"
#include "engine/text/words.hpp"

namespace ajeeb::chess {
namespace {

EpdLine parse_epd_line(int number, std::string_view line, Castling castling) {
  constexpr int epd_fields = 4;
  constexpr int fen_fields = 6;
  std::vector<std::string_view> operations = text::split(line, ';');
  text::Words words(operations.front());
  std::string fen;
  for (int field = 0; field < fen_fields; ++field) {
    if (field >= epd_fields && !text::to_integer(words.peek())) break;
    fen += std::string(words.next()) + ' ';
  }
  operations.front() = words.rest();
  for (std::string_view& operation : operations) operation = text::trim(operation);
  std::erase(operations, "");
  return {number, parse_fen(text::trim(fen), castling), std::move(operations)};
}

}  // namespace

void read_epd(std::string text, Castling castling,
              const std::function<void(const EpdLine&)>& take) {
  text = text::with_plain_typography(std::move(text));
  if (text.ends_with('\x1A')) text.pop_back();  // DOS's end of file.
  int number = 0;
  for (const std::string_view padded : text::split(text, '\n')) {
    ++number;
    const std::string_view line = text::trim(padded);
    if (line.empty() || line.starts_with('#')) continue;
    try {
      take(parse_epd_line(number, line, castling));
    } catch (const InputError& error) {
      throw InputError("line " + std::to_string(number) + ": " + error.what());
    }
  }
}

}  // namespace ajeeb::chess
