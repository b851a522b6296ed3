// The commands and options, as the parser and --help know them. docs/man has them too.
#pragma once

#include <array>
#include <string_view>

namespace ajeeb::cli {

struct CommandForm {
  std::string_view name;
  std::string_view operands;
  std::string_view purpose;
};

inline constexpr std::array<CommandForm, 12> command_forms = {{
    {"", "", "Speak UCI on standard input and output: what a GUI loads."},
    {"serve", "", "Run the daemon, which keeps the arm's port open and serves the web page."},
    {"play", "", "Play against the engine at the console."},
    {"lichess", "",
     "Play on Lichess. With no option that finds an opponent, go on with a game in progress."},
    {"review", "FILE", "Have the engine annotate a game of a PGN or PDN file."},
    {"games", "", "List the table's past games, the latest first."},
    {"status", "", "Show the game, the board and what the arm is doing."},
    {"replay", "FILE", "Play a PGN or PDN game on the arm."},
    {"watch", "SOURCE",
     "Follow a game through a camera, or in a video or a folder of pictures, and print its moves."},
    {"arm", "stop | resume | park | reset | move MOVE | sync [FEN|slots] | test SQUARE",
     "stop    freeze, and keep the grip\n"
     "      resume  go on after a stop, or after doing what was asked\n"
     "      park    lift, and go to the rest pose\n"
     "      reset   arrange the pieces as the game has them\n"
     "      move    enter a last move that a GUI never sent\n"
     "      sync    state what stands on the board; by default, the game's position\n"
     "              or, with 'slots', that those are empty but for any spare queens\n"
     "      test    hover slowly over a square"},
    {"calibrate", "[check FILE | fit FILE --out FILE]",
     "Teach the arm its board with the keyboard, into --out or --calibration. It can be left and "
     "resumed.\n"
     "      check   name what is wrong with a calibration\n"
     "      fit     complete a file that has about nine squares"},
    {"doctor", "",
     "List the ports and cameras, and check the set-up that the options give. Nothing moves."},
}};

struct OptionForm {
  const char* name;
  const char* value;  ///< Null for a switch.
  /// Those that take it, with a space between each two; a GUI's has the empty name. Null for all.
  const char* command;
  const char* purpose;
};

inline constexpr std::array<OptionForm, 43> option_forms = {{
    {"port", "DEVICE|sim|none", nullptr, "the arm's serial port (default: sim, the simulated arm)"},
    {"calibration", "FILE|default", nullptr, "the robot and its places; a real one needs this"},
    {"engine", "COMMAND", nullptr, "the UCI engine (default: the ajeeb beside this program)"},
    {"arm-plays", "both|engine", nullptr, "whose moves the arm makes (default: both)"},
    {"arm-speed", "PERCENT", nullptr, "slow all motion; 1 to 100"},
    {"sim-speed", "N|max", nullptr, "run the simulated arm at N times real time (default: max)"},
    {"sensor", "SENSOR", nullptr,
     "what watches the board: none (the default), sim, camera:SOURCE, reed[:DEVICE] or dgt:DEVICE"},
    {"corners", "POINTS", nullptr,
     "the board's corners at a1, h1, h8 and a8 in a camera's picture, as \"X,Y X,Y X,Y X,Y\""},
    {"state-dir", "DIR", nullptr, "holds the saved game, the log and the daemon's socket"},
    {"config", "FILE", nullptr, "read options from lines of 'name = value'"},
    {"help", nullptr, nullptr, "show this text"},
    {"version", nullptr, nullptr, "show the version"},
    {"json", nullptr, "status games", "print one line of JSON"},
    {"index", "N", "replay review", "which game of the file; the first is 1"},
    {"out", "FILE", "calibrate watch review",
     "calibrate writes this file, and keeps an earlier one as .bak; watch and review add the game "
     "to it"},
    {"robot", "NAME", "calibrate",
     "what a new lesson starts from: reference, polar, mearm, eezybotarm-mk2, six-servo, scara, "
     "gantry or under-board"},
    {"svg", "FILE", "calibrate", "with check: draw each square's error as a map"},
    {"replace", nullptr, "play replay lichess", "end an unfinished game that is on the table"},
    {"side", "white|black|both", "play", "what you play (default: as last time; at first, white)"},
    {"game", "GAME", "play watch",
     "chess, checkers or, to play, chess960 or hidden (hidden-value chess)"},
    {"deal-seed", "N", "play", "makes the deals of hidden-value chess repeatable"},
    {"fen", "FEN", "play watch", "start from this position"},
    {"evaluator", "NAME", "play", "the engine's Evaluator option"},
    {"depth", "N", "play", "the engine searches this many plies"},
    {"advise", nullptr, "play", "at the engine's turns, choose among its five best moves"},
    {"elo", "N|full", "play serve", "the engine's level (default: as last time; at first, 400)"},
    {"speak", nullptr, " play serve lichess", "read the game aloud through espeak-ng"},
    {"http", "HOST:PORT|none", "serve", "where the page is (default: 127.0.0.1:8642)"},
    {"token", "TEXT", "serve",
     "the page's password; without it, only you can open the page, and only on this machine"},
    {"minecraft", "HOST[:PORT]", "serve", "build the board in this Minecraft Pi world (port 4711)"},
    {"minecraft-origin", "X,Y,Z", "serve",
     "a1's outer corner (default: as last time, or by the player)"},
    {"movetime", "MS", "play serve review",
     "the engine's time for a move (default: 1000; in a review, 200)"},
    {"option", "NAME=VALUE", "play serve", "set an option of the engine; may be repeated"},
    {"opponent", "NAME=COMMAND", "play serve", "offer another UCI engine to play; may be repeated"},
    {"clock", "MIN+INC|none", "play serve lichess",
     "minutes for each side, and seconds added with each move (default: as last time; for a "
     "challenge, 15+10)"},
    {"warn", "on|off", "play serve", "ask before a blunder (default: as last time; at first, off)"},
    {"seek", "MIN+INC", "lichess", "play anyone, with this clock"},
    {"challenge", "USER", "lichess", "challenge that user"},
    {"computer", "LEVEL", "lichess", "play Lichess's computer, at a level from 1 to 8"},
    {"accept", nullptr, "lichess", "accept the first challenge that comes"},
    {"rated", nullptr, "lichess", "seek or challenge for a rated game"},
    {"lichess-url", "URL", "play serve lichess", "the server (default: https://lichess.org)"},
    {"lichess-token", "TEXT", "play serve lichess",
     "only in the configuration; or set LICHESS_TOKEN. It needs the scope board:play"},
}};

}  // namespace ajeeb::cli
