#pragma once

#include "bridge/host/guest.hpp"
#include "bridge/platform/standard_streams.hpp"
#include "bridge/uci/engine_player.hpp"

namespace ajeeb::console {

/// A game against the engine, typed on standard input.
class Console {
 public:
  struct Setup {
    table::Hands people{};    ///< The sides that are typed.
    host::Showing showing;    ///< The game to begin with.
    table::GameRecord terms;  ///< Of the game that `new` begins.
    chess::Dice dice{0};      ///< For its deal.
  };

  Console(platform::EventLoop& loop, host::Guest& guest, gui::EnginePlayer& engine, Setup setup);

  /// Until `quit` or the end of input. Throws std::runtime_error.
  void run();

 private:
  void on_line(const std::string& line);
  /// Returns false to end.
  bool obey_next_line();
  void undo();
  void save(const std::string& file) const;
  void play(std::string_view move);
  void show();
  void print_position() const;
  [[nodiscard]] bool engine_to_move() const;

  platform::EventLoop& loop_;
  host::Guest& guest_;
  gui::EnginePlayer& engine_;
  Setup setup_;
  std::unique_ptr<table::Game> game_;
  std::deque<std::string> typed_;
  bool input_ended_ = false;
  platform::BackgroundReader input_;
};

}  // namespace ajeeb::console
