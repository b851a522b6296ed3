#include "engine/uci/commands.hpp"

#include <algorithm>
#include <utility>

#include "engine/checkers/notation.hpp"
#include "engine/chess/notation.hpp"
#include "engine/text/errors.hpp"

namespace ajeeb::uci {
namespace {

using chess::Color;

Go::Number* number_named(Go& go, std::string_view word) {
  const std::array<std::pair<std::string_view, Go::Number*>, 10> numbers = {{
      {"wtime", &go.time[Color::white]},
      {"btime", &go.time[Color::black]},
      {"winc", &go.increment[Color::white]},
      {"binc", &go.increment[Color::black]},
      {"movestogo", &go.moves_to_go},
      {"depth", &go.depth},
      {"nodes", &go.nodes},
      {"mate", &go.mate},
      {"movetime", &go.move_time},
      {"perft", &go.perft},
  }};
  for (const auto& [name, number] : numbers) {
    if (name == word) return number;
  }
  return nullptr;
}

/// Some scripts send times with a fraction.
std::optional<std::int64_t> whole_part(std::string_view word) {
  return text::to_integer(word.substr(0, word.find('.')));
}

bool is_keyword(std::string_view word) {
  constexpr std::array keywords = {
      "depth",          "seldepth", "time", "nodes",      "pv",         "multipv",
      "score",          "cp",       "mate", "lowerbound", "upperbound", "currmove",
      "currmovenumber", "hashfull", "nps",  "tbhits",     "sbhits",     "cpuload",
      "refutation",     "currline", "wdl",  "bestmove",   "readyok",    "uciok"};
  return std::find(keywords.begin(), keywords.end(), word) != keywords.end();
}

/// Consumes a position up to its moves, and returns its FEN, if it has one.
std::optional<std::string> read_start(text::Words& words) {
  const std::string_view kind = words.next();
  if (kind != "startpos" && kind != "fen")
    throw InputError("a position begins with startpos or fen, not " + text::quote(kind));
  std::string fen = words.until("moves");
  if (kind == "fen") return fen;
  if (!fen.empty())
    throw InputError("startpos is followed by " + text::quote(fen) + ", not by the word moves");
  return std::nullopt;
}

template <class Position, class Write>
std::string position_line(const chess::History<Position>& game, Write write) {
  static const std::string usual = to_fen(Position::initial());
  const std::string fen = to_fen(game.start());
  std::string line = fen == usual ? "position startpos" : "position fen " + fen;
  if (!game.moves().empty()) line += " moves";
  for (std::size_t ply = 0; ply < game.moves().size(); ++ply)
    line += ' ' + write(game.positions()[ply], game.moves()[ply]);
  return line;
}

constexpr std::array<std::string_view, static_cast<std::size_t>(Verb::unknown)> verb_names = {
    "uci", "debug", "isready",   "setoption", "register", "ucinewgame", "position",
    "go",  "stop",  "ponderhit", "quit",      "d",        "eval"};

}  // namespace

std::string_view name_of(Verb verb) { return text::name_in(verb_names, verb); }

void check_length(std::string_view line) {
  if (line.size() > longest_line) throw InputError("the line is longer than 1 MB");
}

Verb read_verb(text::Words& words) {
  while (!words.done()) {
    if (const auto verb = text::find_name<Verb>(verb_names, words.next())) return *verb;
  }
  return Verb::unknown;
}

chess::Game parse_position(text::Words words, chess::Castling castling) {
  const auto fen = read_start(words);
  chess::Game game(fen ? chess::parse_fen(*fen, castling) : chess::Position::initial());
  while (!words.done()) game.play(chess::parse_uci_move(game.position(), words.next()));
  return game;
}

std::string position_command(const chess::Game& game, chess::Castling castling) {
  return position_line(
      game, [&](const chess::Position&, chess::Move move) { return to_uci(move, castling); });
}

checkers::Game parse_checkers_position(text::Words words) {
  const auto fen = read_start(words);
  checkers::Game game(fen ? checkers::parse_fen(*fen) : checkers::Position::initial());
  while (!words.done()) game.play(checkers::parse_move(game.position(), words.next()));
  return game;
}

std::string position_command(const checkers::Game& game) {
  return position_line(game, checkers::to_text);
}

OptionChange parse_setoption(text::Words words) {
  if (words.peek() == "name") words.next();
  std::string name = words.until("value");
  return {std::move(name), std::string(words.rest())};
}

std::string setoption_command(const OptionChange& change) {
  return "setoption name " + change.name + (change.value.empty() ? "" : " value " + change.value);
}

std::string declared_option(std::string_view line) {
  text::Words words(line);
  return words.next() == "option" && words.next() == "name" ? words.until("type") : "";
}

bool Go::open_ended() const {
  const bool limited = time[Color::white] || time[Color::black] || depth || nodes || mate ||
                       move_time || perft || ends_by_itself;
  return infinite || ponder || !limited;
}

Go parse_go(text::Words words) {
  Go go;
  bool listing_moves = false;
  while (!words.done()) {
    const std::string_view word = words.next();
    if (Go::Number* const number = number_named(go, word)) {
      *number = whole_part(words.peek());
      if (*number) {
        words.next();
      } else {
        go.complaints.push_back(text::quote(word) + " needs a number; using 0");
        *number = 0;
      }
    } else if (word == "infinite") {
      go.infinite = true;
    } else if (word == "ponder") {
      go.ponder = true;
    } else if (word == "searchmoves") {
      listing_moves = true;
    } else if (listing_moves) {
      go.search_moves.emplace_back(word);
    }
  }
  return go;
}

std::string info_string(std::string_view message) {
  const std::string plain = text::one_line(message);
  std::string line = "info string";
  for (text::Words words(plain); !words.done();) {
    const std::string_view word = words.next();
    line += ' ' + (is_keyword(word) ? text::quote(word) : std::string(word));
  }
  return line;
}

}  // namespace ajeeb::uci
