#include "bridge/table/pgn.hpp"

#include <algorithm>

#include "bridge/table/checkers_game.hpp"
#include "bridge/table/hidden_game.hpp"
#include "engine/checkers/notation.hpp"
#include "engine/chess/fen.hpp"
#include "engine/text/words.hpp"

namespace ajeeb::table {
namespace {

PgnGame::Text tag_of(const PgnGame& pgn, std::string_view name) {
  const auto tag = pgn.tags.find(text::lower(name));
  return tag == pgn.tags.end() ? PgnGame::Text() : tag->second;
}

struct Variant {
  std::string kind = "chess";
  chess::Castling castling = chess::Castling::orthodox;
};

/// PDN often has no tag to say so.
bool is_of_checkers(const PgnGame& pgn) {
  if (const PgnGame::Text type = tag_of(pgn, "GameType"); !type.text.empty()) {
    if (text::trim(text::split(type.text, ',').front()) == CheckersGame::game_type) return true;
    if (type.text != "0")
      refuse_line(type.line, "the game type " + text::quote(type.text) +
                                 " is not played here; checkers is 21");
  }
  const std::string first = pgn.moves.empty() ? "" : pgn.moves.front().text;
  return checkers::looks_like_fen(tag_of(pgn, "FEN").text) || is_numbered_move(first);
}

Variant variant_of(const PgnGame& pgn, std::string_view format) {
  if (is_of_checkers(pgn) || format == "pdn") return {"checkers"};
  const PgnGame::Text tag = tag_of(pgn, "Variant");
  const std::string variant = text::lower(tag.text);
  if (variant.starts_with("hidden")) return {"hidden"};
  if (variant.find("960") != std::string::npos || variant.starts_with("fischer"))
    return {.castling = chess::Castling::chess960};
  constexpr std::array orthodox = {"", "standard", "normal", "chess", "from position"};
  if (std::find(orthodox.begin(), orthodox.end(), variant) == orthodox.end())
    refuse_line(tag.line, "the variant " + text::quote(tag.text) + " is not played here");
  return {};
}

}  // namespace

std::unique_ptr<Game> to_game(const PgnGame& pgn, std::string_view format) {
  const Variant variant = variant_of(pgn, format);
  int line = 0;
  try {
    GameRecord record{variant.kind};
    if (const PgnGame::Text fen = tag_of(pgn, "FEN"); !fen.text.empty()) {
      line = fen.line;
      record.start = variant.castling == chess::Castling::orthodox
                         ? fen.text
                         : chess::to_fen(chess::parse_fen(fen.text, variant.castling));
    }
    std::unique_ptr<Game> game = make_game(record);
    for (const char* const name : HiddenGame::tag_names) {
      const PgnGame::Text tag = tag_of(pgn, name);
      if (tag.text.empty()) continue;
      line = tag.line;
      record.tags[name] = tag.text;
      game = make_game(record);  // One at a time, so that an error has its line.
    }
    for (const PgnGame::Text& move : pgn.moves) {
      line = move.line;
      if (variant.kind == "checkers" && move.text == "0-0") break;  // Both have forfeited.
      game->restore(move.text, move.failed);
    }
    return game;
  } catch (const InputError& error) {
    refuse_line(line, error.what());
  }
}

}  // namespace ajeeb::table
