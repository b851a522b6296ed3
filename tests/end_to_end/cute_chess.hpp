#pragma once

#include <map>

#include "engine/uci/options.hpp"
#include "tests/end_to_end/program.hpp"

namespace ajeeb::test {

/// An engine's entry in Cute Chess, which treats options as ChessEngine::setOption and
/// EngineConfigurationDialog do in Cute Chess's source.
///
/// It saves a value for every option but the buttons, whether or not the person has changed it. At
/// each start it sends them all in the order of their names, but drops those that the engine does
/// not declare this time, without telling the person.
class CuteChess {
 public:
  /// The person adds an engine, or edits its command. Cute Chess starts it, and saves its options.
  /// Those that it had before keep their values.
  void set_command(const Words& command) {
    command_ = command;
    saved_ = start_engine();
    engine_->finish();
  }
  /// The person changes an option in the dialog, which shows only the saved ones.
  void choose(const std::string& name, const std::string& value) { saved_.at(name) = value; }

  Program& start_game() {
    start_engine();
    engine_->send("ucinewgame;position startpos;isready");
    heard += engine_->read_through("readyok");
    return *engine_;
  }

  std::string heard;  ///< What the engine has printed up to the start of the game.

 private:
  using Values = std::map<std::string, std::string>;

  /// Returns the options that the engine declares, with the values that they now have.
  Values start_engine() {
    engine_.emplace(command_).send("uci");
    heard = engine_->read_through("uciok");
    Values values;
    for (const std::string_view line : text::split(heard, '\n')) {
      const auto option = uci::parse_declaration(line);
      if (!option || option->type == "button" || option->name.starts_with("UCI_")) continue;
      text::Words words(line);
      words.until("default");
      values[option->name] = words.until(option->type == "spin" ? "min" : "var");
    }
    for (const auto& [name, value] : saved_) {
      if (!values.contains(name)) continue;
      values[name] = value;
      engine_->send(("setoption name " + name).append(" value ").append(value));
    }
    engine_->send("isready");
    heard += engine_->read_through("readyok");
    return values;
  }

  Words command_;
  Values saved_;
  std::optional<Program> engine_;
};

}  // namespace ajeeb::test
