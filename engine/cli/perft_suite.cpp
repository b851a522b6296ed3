#include "engine/cli/perft_suite.hpp"

#include "engine/chess/perft.hpp"
#include "engine/text/errors.hpp"
#include "engine/text/words.hpp"

namespace ajeeb::cli {
namespace {

void parse_line(std::string_view line, int number, chess::Castling castling,
                std::vector<PerftCheck>& checks) {
  const std::vector<std::string_view> fields = text::split(line, ';');
  const chess::Position position = chess::parse_fen(text::trim(fields.front()), castling);
  const std::size_t before = checks.size();
  for (std::size_t i = 1; i < fields.size(); ++i) {
    text::Words words(fields[i]);
    const std::string_view opcode = words.next();
    if (opcode.size() < 2 || text::upper(opcode[0]) != 'D' || !text::is_digit(opcode[1])) continue;

    const auto depth = text::to_integer(opcode.substr(1));
    const auto leaves = text::to_integer(words.rest());
    if (!depth || *depth > chess::max_perft_depth || !leaves || *leaves < 0) {
      throw InputError(text::quote(text::trim(fields[i])) + " is not a depth and a count");
    }
    checks.push_back(
        {number, position, static_cast<int>(*depth), static_cast<std::uint64_t>(*leaves)});
  }
  if (checks.size() == before) throw InputError("there is no count, such as ';D1 20'");
}

}  // namespace

std::vector<PerftCheck> parse_perft_suite(std::string_view epd, chess::Castling castling) {
  std::vector<PerftCheck> checks;
  int number = 0;
  for (const std::string_view raw_line : text::split(epd, '\n')) {
    ++number;
    const std::string_view line = text::trim(raw_line);
    if (line.empty() || line.starts_with('#')) continue;
    try {
      parse_line(line, number, castling, checks);
    } catch (const InputError& error) {
      throw InputError("line " + std::to_string(number) + ": " + error.what());
    }
  }
  return checks;
}

}  // namespace ajeeb::cli
