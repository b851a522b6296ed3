#include "bridge/console/console.hpp"

#include <fmt/chrono.h>

#include <fstream>
#include <iostream>

#include "bridge/console/diagram.hpp"
#include "bridge/host/arm_command.hpp"
#include "bridge/table/pgn_writer.hpp"
#include "engine/text/errors.hpp"

namespace ajeeb::console {
namespace {

using table::Side;

constexpr std::string_view help = R"(Type a move (e4, Nf3, O-O, e2e4, e8=Q), or:
  undo    take back to your own turn
  new     start again
  save F  add the game to the PGN file F
  arm stop | resume | park | reset | sync [FEN] | test SQUARE
  quit    leave; the game is kept)";

void say(std::string_view text) { std::cout << text << std::endl; }

}  // namespace

Console::Console(platform::EventLoop& loop, host::Guest& guest, gui::EnginePlayer& engine,
                 Setup setup)
    : loop_(loop),
      guest_(guest),
      engine_(engine),
      setup_(std::move(setup)),
      game_(table::make_game(setup_.showing.game)),
      input_(loop, platform::BackgroundReader::standard_input,
             {[this](const std::string& line) { on_line(line); },
              [this](const std::string&) { input_ended_ = true; }}) {}

void Console::run() {
  show();
  say(help);
  print_position();
  do {
    if (engine_to_move()) play(engine_.choose_move(*game_));
  } while (obey_next_line());
}

void Console::on_line(const std::string& line) {
  // A stop does not wait for the engine to finish thinking.
  if (text::Words(line).until("") == "arm stop")
    guest_.send({host::Verb::stop}, [](const host::Reply&) {});
  typed_.emplace_back(text::trim(line));
}

bool Console::obey_next_line() {
  if (!loop_.run_until([this] { return !typed_.empty() || input_ended_; }) || typed_.empty())
    return false;
  const std::string line = std::move(typed_.front());
  typed_.pop_front();
  text::Words words(line);
  const std::string_view command = words.next();
  try {
    if (line == "quit") return false;
    if (line.empty() || line == "help") {
      say(help);
    } else if (line == "undo") {
      undo();
    } else if (line == "new") {
      game_ = table::begin_game(setup_.terms, setup_.dice);
      show();
      print_position();
    } else if (command == "save") {
      save(std::string(words.rest()));
    } else if (command == "arm") {
      const host::Request request = host::parse_arm_command(words.rest());
      say(guest_.ask(request).text);
    } else if (const auto result = game_->result()) {
      say("The game is over: " + result->text() + ".");
    } else {
      play(line);
    }
  } catch (const InputError& error) {
    say(error.what());
  }
  return true;
}

void Console::undo() {
  const std::unique_ptr<table::Game> earlier = game_->clone();
  do {
    if (earlier->plies() == 0) throw InputError("there is no move of yours to take back");
    earlier->undo();
  } while (!setup_.people[earlier->now().to_move]);
  game_ = earlier->clone();
  show();
  print_position();
}

void Console::save(const std::string& file) const {
  if (file.empty()) throw InputError("save needs the name of a file");
  const auto player = [&](Side side) { return setup_.people[side] ? "Person" : "Engine"; };
  const std::string pgn = table::to_pgn(
      *game_, {{"Date", fmt::format("{:%Y.%m.%d}", fmt::localtime(std::time(nullptr)))},
               {"White", player(Side::white)},
               {"Black", player(Side::black)}});
  std::ofstream stream(file, std::ios::app | std::ios::ate | std::ios::binary);
  if (stream.tellp() > 0) stream << '\n';
  if (!(stream << pgn << std::flush))
    throw InputError("cannot write " + text::quote(file) + ": " +
                     std::generic_category().message(errno));
  say("The game is added to " + text::one_line(file) + ".");
}

void Console::play(std::string_view move) {
  const bool by_hand = setup_.showing.hands[game_->now().to_move];
  game_->play(move);
  // The person has made the capture on the board, and only now hears that it failed.
  setup_.showing.doubt = by_hand && game_->last_move_miscarried();
  show();
  setup_.showing.doubt = false;
  say(game_->last_move());
  if (!engine_to_move()) print_position();
}

void Console::show() {
  setup_.showing.game = game_->record();
  guest_.ask({.verb = host::Verb::show, .showing = setup_.showing});
}

void Console::print_position() const {
  const table::Snapshot now = game_->now();
  const auto result = game_->result();
  say('\n' +
      diagram(now.layout, game_->labels(), setup_.people[Side::white] ? Side::white : Side::black) +
      '\n');
  say(result ? "The game is over: " + result->text() + "."
             : "It is " + name_of(now.to_move) + "'s move.");
}

bool Console::engine_to_move() const {
  return !setup_.people[game_->now().to_move] && !game_->result();
}

}  // namespace ajeeb::console
