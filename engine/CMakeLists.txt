# The rules and the grammar of UCI: all of the engine that the bridge may use.
add_library(ajeeb_rules
  text/errors.cpp text/text_file.cpp text/words.cpp
  chess/fen.cpp chess/game.cpp chess/geometry.cpp chess/move_lists.cpp chess/notation.cpp
  chess/perft.cpp chess/playout.cpp chess/position.cpp chess/sliders.cpp chess/types.cpp
  chess/zobrist.cpp
  hidden/belief.cpp hidden/game.cpp hidden/odds.cpp hidden/values.cpp hidden/view.cpp
  uci/commands.cpp uci/hidden_dialect.cpp uci/options.cpp)

add_library(ajeeb_engine
  eval/hidden_value.cpp eval/king_defense.cpp eval/material.cpp eval/standard.cpp
  search/deepening.cpp search/hidden_player.cpp search/meter.cpp search/move_picker.cpp
  search/opponents.cpp search/rollout.cpp search/searcher.cpp search/textbook.cpp
  search/time_budget.cpp search/transposition_table.cpp
  uci/character_options.cpp uci/engine.cpp uci/reports.cpp uci/session.cpp uci/subject.cpp
  cli/arguments.cpp cli/bench.cpp cli/perft.cpp cli/perft_suite.cpp cli/pruning.cpp)
target_link_libraries(ajeeb_engine PUBLIC ajeeb_rules Threads::Threads)

add_executable(ajeeb cli/main.cpp)
target_link_libraries(ajeeb PRIVATE ajeeb_engine)
