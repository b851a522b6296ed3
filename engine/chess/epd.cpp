#include "engine/chess/epd.hpp"

#include "engine/text/encoding.hpp"
#include "engine/text/errors.hpp"
#include "engine/text/words.hpp"

namespace ajeeb::chess {
namespace {

/// A semicolon within quotes ends no operation.
std::vector<std::string_view> split_operations(std::string_view line) {
  std::vector<std::string_view> operations;
  std::size_t start = 0;
  for (std::size_t at = 0; at < line.size(); ++at) {
    if (line[at] == '"' && line.find('"', at + 1) != std::string_view::npos) {
      at = line.find('"', at + 1);
    } else if (line[at] == ';') {
      operations.push_back(line.substr(start, at - start));
      start = at + 1;
    }
  }
  operations.push_back(line.substr(start));
  return operations;
}

EpdLine parse_epd_line(int number, std::string_view line, Castling castling) {
  constexpr int epd_fields = 4;
  constexpr int fen_fields = 6;
  std::vector<std::string_view> operations = split_operations(line);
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
  int number = 0;
  // text::split would hold a view of every line at once.
  for (std::size_t start = 0, end = 0; start < text.size(); start = end + 1) {
    ++number;
    end = std::min(text.find('\n', start), text.size());
    const std::string_view line = text::trim(std::string_view(text).substr(start, end - start));
    if (line.empty() || line.starts_with('#')) continue;
    try {
      take(parse_epd_line(number, line, castling));
    } catch (const InputError& error) {
      throw InputError("line " + std::to_string(number) + ": " + error.what());
    }
  }
}

}  // namespace ajeeb::chess
