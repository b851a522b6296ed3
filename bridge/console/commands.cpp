#include "bridge/console/commands.hpp"

#include <filesystem>

#include "bridge/platform/files.hpp"

namespace ajeeb::console {
namespace {

template <class Names>
bool is_among(const Names& names, std::string_view word) {
  return std::find(names.begin(), names.end(), word) != names.end();
}

bool take_game_word(const std::string& word, session::GameOptions& game_options) {
  for (const games::Kind& kind : games::kinds()) {
    if (is_among(kind.rules, word)) {
      game_options.rule = word;
    } else if (word != kind.name) {
      continue;
    }
    game_options.kind = kind.name;
    return true;
  }
  return false;
}

bool take_opponent_word(const std::string& word,
                        const std::vector<session::OpponentChoice>& opponents,
                        session::GameOptions& game_options) {
  for (const session::OpponentChoice& opponent : opponents) {
    if (!text::same_ignoring_case(word, word_for(opponent))) continue;
    game_options.engine = opponent.engine;
    game_options.evaluator = opponent.evaluator;
    return true;
  }
  return false;
}

bool take_level_word(const std::string& word, session::GameOptions& game_options) {
  const auto number = word == "full" ? 0 : text::to_integer(word);
  if (!number || *number < 0 || *number > session::greatest_elo) return false;
  game_options.elo = static_cast<int>(*number);
  game_options.depth = 0;
  return true;
}

[[noreturn]] void refuse_game_option(std::string_view word,
                                     const std::vector<session::OpponentChoice>& opponents) {
  std::vector<std::string> games;
  for (const games::Kind& kind : games::kinds()) games.push_back(kind.name);
  std::string choices =
      "a game (" + text::join(games, ", ") + ", 960), a side (white, black, both)";
  std::vector<std::string> names(opponents.size());
  std::ranges::transform(opponents, names.begin(), word_for);
  if (names.size() > 1) choices += ", an opponent (" + text::join(names, ", ") + ")";
  throw InputError(
      "new takes " + choices +
      ", a clock (10+5, untimed), warn or nowarn, and a level (a number, or full), not " +
      text::quote(word));
}

}  // namespace

const std::string_view help =
    R"(Type a move (e2-e4, E2 E4, Nf3, O-O, e8=Q; 11-15, or a square at a time), or:
  undo, redo     take back to your own turn, and go forward again
  hint           the five best moves
  moves          every legal move
  board, fen     the position
  numbers        show or hide the squares' numbers, in checkers
  rules [GAME]   the rules of this game, or of another
  new [WORD...]  begin again: 'new black 1200', 'new 10+5 warn', 'new 960', 'new checkers'
  opponents      the opponents that 'new' can choose
  clock          the time that is left
  draw           offer, accept or claim a draw
  yes, no        answer an offer, or "are you sure?"
  resign [SIDE]  with two people, the side to move unless you name one
  review         the mistakes of this game, with better lines
  games [N]      list the past games, or load game N
  save FILE      add the game to a PGN or PDN file
  load FILE [N]  continue the file's first game, or game N
  arm stop | resume | park | reset | sync [FEN|slots] | test SQUARE
  help
  quit           leave; the game is kept)";

std::string command_in(std::string_view line) {
  std::string name = text::lower(text::Words(line).next());
  if (name == "exit") return "quit";
  if (name == "accept") return "yes";
  if (name == "decline") return "no";
  if (name == "claim") return "draw";
  if (name == "?") return "help";
  return name;
}

stop::Button::Line classify(const std::string& line) {
  using Line = stop::Button::Line;
  text::Words words(line);
  if (!text::same_ignoring_case(words.next(), "arm")) return Line::other;
  const std::string rest = text::lower(words.rest());
  if (rest == "stop") return Line::stop;
  return rest == "resume" ? Line::resume : Line::other;
}

std::optional<games::Side> parse_resigning_side(std::string_view typed) {
  if (typed.empty()) return std::nullopt;
  return static_cast<games::Side>(text::choose("resign", typed, {"white", "black"}));
}

std::string word_for(const session::OpponentChoice& opponent) {
  return text::lower(text::Words(opponent.name).next());
}

session::GameOptions parse_game_options(text::Words words,
                                        const std::vector<session::OpponentChoice>& opponents) {
  session::GameOptions game_options{.replace = true};
  while (!words.done()) {
    const std::string_view typed = words.next();
    const std::string word = text::lower(typed);
    if (word == "960" || word == "chess960") {
      game_options.kind = "chess";
      game_options.chess960 = true;
    } else if (word == "level") {
      if (!take_level_word(text::lower(words.peek()), game_options))
        refuse_game_option(typed, opponents);
      words.next();
    } else if (word == "untimed" || word.find('+', 1) != std::string::npos) {
      game_options.clock = session::TimeControl::parse(word == "untimed" ? "none" : word);
    } else if (word == "warn" || word == "nowarn") {
      game_options.warns = word == "warn";
    } else if (is_among(games::people_names, word)) {
      game_options.people = word;
    } else if (!take_level_word(word, game_options) && !take_game_word(word, game_options) &&
               !take_opponent_word(word, opponents, game_options)) {
      refuse_game_option(typed, opponents);
    }
  }
  return game_options;
}

std::string parse_file_name(std::string_view typed) {
  if (typed.empty()) throw InputError("name a file, as in 'save game.pgn' or 'load game.pgn'");
  if (typed.size() > 2 && (typed.front() == '"' || typed.front() == '\'') &&
      typed.back() == typed.front())
    typed = typed.substr(1, typed.size() - 2);
  return typed.starts_with("~/") ? platform::path_from(".", typed).string() : std::string(typed);
}

GameInFile parse_game_in_file(std::string_view typed) {
  const std::string whole = parse_file_name(typed);
  const std::size_t space = typed.rfind(' ');
  std::error_code ignored;
  if (space == std::string_view::npos || std::filesystem::exists(whole, ignored)) return {whole};
  const auto index = text::to_integer(typed.substr(space + 1));
  if (!index || !std::in_range<int>(*index)) return {whole};
  return {parse_file_name(text::trim(typed.substr(0, space))), static_cast<int>(*index)};
}

}  // namespace ajeeb::console
