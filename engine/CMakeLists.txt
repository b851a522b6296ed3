# The rules and the grammar of UCI: all of the engine that the bridge may use.
add_library(ajeeb_rules
  text/errors.cpp text/text_file.cpp text/words.cpp
  chess/fen.cpp chess/game.cpp chess/geometry.cpp chess/move_lists.cpp chess/notation.cpp
  chess/perft.cpp chess/position.cpp chess/sliders.cpp chess/types.cpp chess/zobrist.cpp
  uci/commands.cpp uci/options.cpp)

add_library(ajeeb_engine
  eval/standard.cpp
  search/deepening.cpp search/meter.cpp search/move_picker.cpp search/opponents.cpp
  search/time_budget.cpp search/transposition_table.cpp
  uci/engine.cpp uci/reports.cpp uci/session.cpp
  cli/arguments.cpp cli/bench.cpp cli/perft.cpp cli/perft_suite.cpp)
target_link_libraries(ajeeb_engine PUBLIC ajeeb_rules Threads::Threads)

add_executable(ajeeb cli/main.cpp)
target_link_libraries(ajeeb PRIVATE ajeeb_engine)
