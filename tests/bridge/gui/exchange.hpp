#pragma once

#include "bridge/gui/relay.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/manual_clock.hpp"

namespace ajeeb::gui {

/// A relay with the test at both its ends. In all texts here, ';' ends a line.
struct Exchange {
  void gui(std::string_view lines) {
    for (const std::string_view line : text::split(lines, ';')) relay.from_gui(std::string(line));
  }
  void engine(std::string_view lines) {
    for (const std::string_view line : text::split(lines, ';'))
      relay.from_engine(std::string(line));
  }

  std::string to_gui;
  std::string to_engine;
  std::string shown;
  std::string beginnings;  ///< For each update, 'B' if it begins a game.
  std::string port;
  int holds = 0;
  test::ManualClock clock;
  GameTracker tracker{clock,
                      [this](const games::Game& game, std::optional<chess::Color>, bool begins) {
                        beginnings += begins ? 'B' : '-';
                        for (const std::string& move : game.record().moves) shown += move.substr(2);
                        shown += ';';
                      },
                      [this] { ++holds; }};
  Relay relay{{[this](const std::string& line) { to_gui += line + ';'; },
               [this](const std::string& line) { to_engine += line + ';'; },
               [this] {
                 uci::Options options;
                 options.add_string("Arm Port", "sim",
                                    [this](const std::string& value) { port = value; });
                 return options;
               },
               [] {}},
              tracker};
};

}  // namespace ajeeb::gui
