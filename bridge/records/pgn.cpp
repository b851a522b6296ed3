#include "bridge/records/pgn.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "bridge/games/checkers_game.hpp"
#include "bridge/games/hidden_game.hpp"
#include "bridge/games/roster.hpp"
#include "engine/checkers/notation.hpp"
#include "engine/chess/fen.hpp"
#include "engine/chess/notation.hpp"
#include "engine/pgn/other_draughts.hpp"
#include "engine/text/words.hpp"

namespace ajeeb::records {
namespace {

using namespace ajeeb::pgn;

bool is_one_of(std::string_view text, std::initializer_list<std::string_view> choices) {
  return std::ranges::find(choices, text) != choices.end();
}

SourceText tag_of(const PgnGame& pgn, std::string_view name) {
  const auto tag = pgn.tags.find(text::lower(name));
  return tag == pgn.tags.end() ? SourceText() : tag->second;
}

SourceText first_move(const PgnGame& pgn) {
  return pgn.main_line.moves().empty() ? SourceText() : pgn.main_line.moves().front();
}

/// Whether the GameType tag names checkers, as opposed to chess.
bool is_type_of_checkers(const SourceText& type) {
  const std::string_view number = text::trim(text::split(type.text, ',').front());
  if (number == games::CheckersGame::game_type || number == "0") return number != "0";
  const std::string name = draughts_of_type(number);
  refuse_line(type.line, "the game type " + text::quote(type.text) +
                             (name.empty() ? "" : ", " + name + ',') +
                             " is not played here; checkers is 21");
}

void refuse_other_draughts(const std::string& name, const std::string& sign, int line) {
  if (name.empty()) return;
  refuse_line(line, sign + " seems to be of " + name +
                        "; the only draughts played here is English draughts, or checkers");
}

/// Looks at the content too, since PDN often has no GameType tag, and a .pdn file may hold chess.
bool is_of_checkers(const PgnGame& pgn, std::string_view format) {
  if (const SourceText type = tag_of(pgn, "GameType"); !type.text.empty())
    return is_type_of_checkers(type);
  if (const SourceText fen = tag_of(pgn, "FEN"); !fen.text.empty()) {
    if (!checkers::looks_like_fen(fen.text))
      return format == "pdn" && fen.text.find('/') == std::string::npos;
    refuse_other_draughts(draughts_of_fen(fen.text), "the position", fen.line);
    return true;
  }
  const SourceText first = first_move(pgn);
  refuse_other_draughts(draughts_opened_by(first.text),
                        "the first move, " + text::quote(first.text) + ',', first.line);
  if (checkers::squares_in(first.text).size() > 1 && text::is_digit(first.text.front()))
    return true;
  return format == "pdn" && !chess::find_move(chess::Position::initial(), first.text);
}

struct Variant {
  std::string kind = "chess";
  chess::Castling castling = chess::Castling::orthodox;
};

Variant variant_of(const PgnGame& pgn, std::string_view format) {
  if (is_of_checkers(pgn, format)) return {"checkers"};
  const SourceText tag = tag_of(pgn, "Variant");
  std::string variant = text::lower(tag.text);
  std::erase_if(variant, [](char c) { return c == ' ' || c == '-'; });
  if (variant.starts_with("hidden")) return {"hidden"};
  if (is_one_of(variant, {"chess960", "960", "frc"}) || variant.starts_with("fischer"))
    return {.castling = chess::Castling::chess960};
  // A game at odds is standard chess: its FEN tag shows which pieces are missing.
  if (!is_one_of(variant, {"", "standard", "normal", "classical", "chess", "fromposition", "odds",
                           "oddschess"}))
    refuse_line(tag.line, "the variant " + text::quote(tag.text) + " is not played here");
  return {};
}

/// PDN may have a ? for the side to move, which the first move then shows.
std::string with_side_to_move(std::string fen, std::string_view move) {
  if (!fen.starts_with("?:")) return fen;
  const std::vector<chess::Square> route = checkers::squares_in(move);
  fen.front() = 'B';
  if (!route.empty() && checkers::parse_start(fen).enemy().contains(route.front()))
    fen.front() = 'W';
  return fen;
}

/// The game before its first move.
std::unique_ptr<games::Game> set_up(const PgnGame& pgn, const Variant& variant) {
  int line = 0;
  try {
    games::GameRecord record{variant.kind};
    if (const SourceText fen = tag_of(pgn, "FEN"); !fen.text.empty()) {
      line = fen.line;
      record.start = with_side_to_move(fen.text, first_move(pgn).text);
      if (variant.castling == chess::Castling::chess960)
        record.start = chess::to_fen(chess::parse_start(fen.text, variant.castling));
    }
    std::unique_ptr<games::Game> game = games::make_game(record);
    for (const char* const name : games::HiddenGame::tag_names) {
      const SourceText tag = tag_of(pgn, name);
      if (tag.text.empty()) continue;
      line = tag.line;
      record.tags[name] = tag.text;
      game = games::make_game(record);  // One at a time, so that an error has its line.
    }
    return game;
  } catch (const InputError& error) {
    refuse_line(line, error.what());
  }
}

/// Words that a book puts after the last move, such as "resigns" or "draw agreed".
struct ClosingWords {
  std::optional<games::Result> result;  ///< Empty if the final position decides it.
};

/// Empty unless all of `words` together form such a phrase. `to_move` is the side whose turn it
/// was.
std::optional<ClosingWords> read_closing_words(std::span<const SourceText> words,
                                               games::Side to_move) {
  constexpr std::size_t longest_phrase = 5;
  if (words.size() > longest_phrase) return std::nullopt;
  std::optional<games::Side> named;
  std::vector<std::string> phrase;
  for (const SourceText& written : words) {
    const std::string word =
        text::lower(written.text.substr(0, written.text.find_last_not_of(".!") + 1));
    if (phrase.empty() && !named && (word == "white" || word == "black")) {
      named = games::parse_side(word);
    } else if (word != "and") {
      phrase.push_back(word);
    }
  }

  const std::string said = text::join(phrase, " ");
  if (is_one_of(said, {"resigns", "resigned", "resign", "lost on time", "loses on time"}))
    return ClosingWords{games::Result{~named.value_or(to_move)}};
  if (named && is_one_of(said, {"wins", "won", "wins on time", "won on time"}))
    return ClosingWords{games::Result{named}};
  if (named) return std::nullopt;
  if (is_one_of(said, {"draw", "drawn", "draw agreed", "drawn game"}))
    return ClosingWords{games::Result()};
  if (is_one_of(said, {"checkmate", "stalemate"})) return ClosingWords();
  return std::nullopt;
}

/// The result comes from the Result tag, or else from the end of the moves, or else from closing
/// words such as "resigns".
games::Tags roster_of(const PgnGame& pgn, const std::string& score_in_words) {
  games::Tags tags;
  for (const auto& [name, value] : pgn.tags) tags[name] = value.text;
  games::Tags roster = games::roster_in(tags);
  roster.try_emplace(games::result_tag, pgn.result.empty() ? score_in_words : pgn.result);
  return games::roster_in(roster);
}

/// A hint to add to the error message for `word`, which could not be read as a move.
std::string advice_on(std::string_view word, const PgnGame& pgn, const std::string& kind) {
  if (kind == "checkers" && tag_of(pgn, "GameType").text.empty()) {
    for (const SourceText& move : pgn.main_line.moves()) {
      if (const std::string name = draughts_hinted_by(move.text); !name.empty())
        return "; the game may be of " + name + ", which is not played here";
    }
  }
  if (const SourceText fen = tag_of(pgn, "FEN"); looks_like_move(word))
    return fen.text.empty()
               ? ""
               : fmt::format("; the game starts from the position in the FEN tag on line {}",
                             fen.line);
  const std::string pieces = kind == "checkers" ? "" : "; pieces are written K, Q, R, B and N";
  return pieces + "; a remark goes in { }";
}

std::unique_ptr<games::Game> play_through(const PgnGame& pgn, const Variant& variant) {
  const std::string& kind = variant.kind;
  std::unique_ptr<games::Game> game = set_up(pgn, variant);
  std::string score_in_words;
  for (std::span<const SourceText> rest = pgn.main_line.moves(); !rest.empty();
       rest = rest.subspan(1)) {
    const SourceText& move = rest.front();
    if (kind == "checkers" && move.text == games::double_forfeit) break;
    if (const auto closing = read_closing_words(rest, game->now().to_move);
        closing && game->plies() > 0) {
      if (closing->result) score_in_words = closing->result->score(game->kind().first);
      break;
    }
    if (is_null_move(move.text))
      refuse_line(move.line, text::quote(move.text) +
                                 " is a null move, which no game allows; end the game before it");
    try {
      game->restore(move.text, move.failed);
    } catch (const InputError& error) {
      refuse_line(move.line, error.what() + advice_on(move.text, pgn, kind));
    }
  }
  games::Tags roster = roster_of(pgn, score_in_words);
  if (roster[games::result_tag] != games::drawn_score) games::pass_over_claim(*game);
  game->set_roster(roster);
  return game;
}

/// Some programs put the final position in the FEN tag, and write no SetUp tag. Returns the game
/// from the usual start if its moves lead to that position, and otherwise null.
std::unique_ptr<games::Game> game_that_ends_at_fen(const PgnGame& pgn, const Variant& variant) {
  if (!pgn.tags.contains("fen") || tag_of(pgn, "SetUp").text == "1") return nullptr;
  PgnGame from_usual_start = pgn;
  from_usual_start.tags.erase("fen");
  try {
    const games::Layout tagged = set_up(pgn, variant)->now().layout;
    std::unique_ptr<games::Game> game = play_through(from_usual_start, variant);
    if (game->now().layout == tagged && game->snapshot(0).layout != tagged) return game;
  } catch (const InputError&) {  // The tag is the start after all, or the game will be refused.
  }
  return nullptr;
}

}  // namespace

std::unique_ptr<games::Game> to_game(const PgnGame& pgn, std::string_view format) {
  const Variant variant = variant_of(pgn, format);
  if (pgn.stray_position && !pgn.tags.contains("fen"))
    refuse_line(pgn.stray_position->line,
                text::quote(pgn.stray_position->text) +
                    " is a position, not a move; put it in a tag like [FEN \"...\"]");
  if (const auto& doubt = pgn.main_line.doubt()) refuse_line(doubt->line, doubt->text);
  std::unique_ptr<games::Game> game = game_that_ends_at_fen(pgn, variant);
  return game ? std::move(game) : play_through(pgn, variant);
}

}  // namespace ajeeb::records
