#include "bridge/records/pgn_writer.hpp"

#include "bridge/games/roster.hpp"
#include "engine/pgn/reader.hpp"
#include "engine/text/words.hpp"

namespace ajeeb::records {
namespace {

constexpr std::size_t longest_pgn_line = 79;

std::string tag_line(const std::string& name, const std::string& value) {
  std::string line = '[' + name + " \"";
  for (const char c : text::one_line(value)) {
    if (c == '"' || c == '\\') line += '\\';
    line += c;
  }
  return line + "\"]\n";
}

std::vector<std::string> move_tokens(const std::vector<games::ScoreSheet::Entry>& entries) {
  std::vector<std::string> tokens;
  bool interrupted = true;
  for (const games::ScoreSheet::Entry& entry : entries) {
    if (entry.side == entry.first || interrupted) tokens.push_back(entry.numbering());
    tokens.push_back(entry.exported.empty() ? entry.description.written : entry.exported);
    interrupted = !entry.failure.empty();
    if (interrupted) tokens.push_back('{' + std::string(pgn::failure_mark) + '}');
  }
  return tokens;
}

}  // namespace

std::string to_pgn(const games::Game& game, games::Tags more) {
  games::ScoreSheet sheet = game.display().score_sheet();
  const std::string result = game.result() ? game.result()->score(game.kind().first) : "*";
  sheet.tags[games::result_tag] = result;
  sheet.tags.insert(game.roster().begin(), game.roster().end());
  sheet.tags.merge(more);
  sheet.tags.try_emplace("Date", "????.??.??");

  std::string pgn;
  for (const char* const name : {"Event", "Site", "Date", "Round", "White", "Black", "Result"}) {
    const auto tag = sheet.tags.extract(name);
    pgn += tag_line(name, tag ? tag.mapped() : "?");
  }
  for (const auto& [name, value] : sheet.tags) pgn += tag_line(name, value);

  std::vector<std::string> tokens = move_tokens(sheet.entries);
  // PDN 3.0 ends every game with a star. In PGN, 0-0 would be castling.
  tokens.push_back(game.kind().format == "pdn" || result == games::double_forfeit ? "*" : result);
  return pgn + '\n' + text::wrapped(tokens, longest_pgn_line) + "\n\n";
}

}  // namespace ajeeb::records
