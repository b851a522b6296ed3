#include "engine/cli/perft_suite.hpp"

#include "engine/chess/epd.hpp"
#include "engine/perft/chess.hpp"
#include "engine/text/errors.hpp"
#include "engine/text/words.hpp"

namespace ajeeb::cli {
namespace {

void add_checks(const chess::EpdLine& line, std::vector<PerftCheck>& checks) {
  const std::size_t before = checks.size();
  for (const std::string_view operation : line.operations) {
    text::Words words(operation);
    const std::string_view opcode = words.next();
    if (text::upper(opcode[0]) != 'D' || (opcode.size() > 1 && !text::is_digit(opcode[1])))
      continue;

    const auto depth = text::to_integer(opcode.substr(1));
    const auto leaves = text::to_integer(words.rest());
    if (!depth || *depth > chess::max_perft_depth || !leaves || *leaves < 0) {
      throw InputError(text::quote(operation) + " is not a depth and a count");
    }
    checks.push_back({line.number, line.position, static_cast<int>(*depth),
                      static_cast<std::uint64_t>(*leaves)});
  }
  if (checks.size() == before) throw InputError("there is no count, such as ';D1 20'");
}

}  // namespace

std::vector<PerftCheck> parse_perft_suite(std::string_view epd, chess::Castling castling) {
  std::vector<PerftCheck> checks;
  chess::read_epd(std::string(epd), castling,
                  [&](const chess::EpdLine& line) { add_checks(line, checks); });
  return checks;
}

}  // namespace ajeeb::cli
