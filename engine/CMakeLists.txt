# Words, encodings, files and errors. Both programs use it, and it knows no game.
add_library(ajeeb_text
  text/encoding.cpp text/errors.cpp text/file_writer.cpp text/passwords.cpp text/text_file.cpp
  text/words.cpp)

# The rules, perft and the grammars of PGN and UCI. The bridge may use only this and ajeeb_text.
add_library(ajeeb_rules
  checkers/fen.cpp checkers/notation.cpp checkers/position.cpp
  chess/epd.cpp chess/fen.cpp chess/game.cpp chess/geometry.cpp chess/move_lists.cpp
  chess/notation.cpp chess/playout.cpp chess/position.cpp chess/sliders.cpp chess/types.cpp
  chess/chess960.cpp chess/mating_chances.cpp chess/typed_move.cpp chess/zobrist.cpp
  hidden/belief.cpp hidden/game.cpp hidden/odds.cpp hidden/values.cpp hidden/view.cpp
  perft/checkers.cpp perft/chess.cpp
  pgn/chess_game.cpp pgn/main_line.cpp pgn/other_draughts.cpp pgn/reader.cpp pgn/text_window.cpp
  uci/commands.cpp uci/hidden_position.cpp uci/options.cpp)
target_link_libraries(ajeeb_rules PUBLIC ajeeb_text Threads::Threads)

# A board that is written as vectors stalls the next read of its single words.
foreach(target ajeeb_text ajeeb_rules)
  target_compile_options(${target} PRIVATE -fno-tree-vectorize -fno-tree-slp-vectorize)
endforeach()

add_library(ajeeb_engine
  checksum/crc32c.cpp checksum/syzygy_checksum.cpp
  system/helper_threads.cpp system/memory.cpp
  eval/endgame.cpp eval/hidden_value.cpp eval/king_defense.cpp eval/kbnk.cpp eval/kpk.cpp
  eval/material.cpp eval/piece_square.cpp
  eval/classical/classical.cpp
  eval/nnue/accumulator.cpp eval/nnue/checkers_evaluator.cpp eval/nnue/checkers_network.cpp
  eval/nnue/network.cpp eval/nnue/network_file.cpp eval/nnue/threat_inputs.cpp
  search/iterative_deepening.cpp search/lazy_smp.cpp search/limiter.cpp search/ordering/move_picker.cpp
  search/ordering/see.cpp search/syzygy/tablebase_files.cpp search/syzygy/tablebases.cpp search/time_management.cpp
  search/transposition_table.cpp search/mate/forcing_moves.cpp search/mate/solver.cpp
  policy/features.cpp policy/policy_network.cpp policy/shallow_search.cpp
  players/checkers_players.cpp players/checkers_search.cpp players/hidden_player.cpp
  players/favourite_moves.cpp players/king_defense_player.cpp
  players/human_level.cpp players/minimax_player.cpp players/nnue_player.cpp players/opponents.cpp
  players/playout_runner.cpp players/random_opening.cpp players/rollout.cpp players/skill_level.cpp
  players/mate_search.cpp
  uci/bench.cpp uci/engine.cpp uci/reports.cpp uci/root_position.cpp uci/search_options.cpp uci/session.cpp
  cli/arguments.cpp cli/genfens.cpp cli/opening_book.cpp cli/perft.cpp
  cli/perft_suite.cpp cli/pruning.cpp)
target_link_libraries(ajeeb_engine PUBLIC ajeeb_rules)

# embed(MACRO FILE SOURCE): SOURCE builds in the FILE that MACRO names.
macro(embed name file source)
  set(path ${CMAKE_CURRENT_SOURCE_DIR}/${file})
  target_compile_definitions(ajeeb_engine PRIVATE ${name}="${path}")
  set_source_files_properties(${source} PROPERTIES OBJECT_DEPENDS ${path})
  list(APPEND embedded_files ${path})
endmacro()
set_source_files_properties(eval/nnue/threat_inputs.cpp
  PROPERTIES COMPILE_OPTIONS "-fno-tree-vectorize;-fno-tree-slp-vectorize")
embed(AJEEB_NETWORK_FILE eval/nnue/standard.net eval/nnue/network.cpp)
embed(AJEEB_CHECKERS_NETWORK_FILE eval/nnue/checkers.net eval/nnue/checkers_network.cpp)
embed(AJEEB_POLICY_FILE policy/people.net policy/policy_network.cpp)
embed(AJEEB_SCORER_FILE policy/scorer.net policy/shallow_search.cpp)

add_library(ajeeb_tablebases INTERFACE)
target_link_libraries(ajeeb_engine PUBLIC ajeeb_tablebases)
if(AJEEB_SYZYGY)
  find_path(FATHOM_INCLUDE_DIR tbprobe.h)
  find_library(FATHOM_LIBRARY fathom)
  if(FATHOM_INCLUDE_DIR AND FATHOM_LIBRARY)
    target_include_directories(ajeeb_tablebases SYSTEM INTERFACE ${FATHOM_INCLUDE_DIR})
    target_compile_definitions(ajeeb_tablebases INTERFACE AJEEB_HAS_FATHOM)
    target_link_libraries(ajeeb_tablebases INTERFACE ${FATHOM_LIBRARY})
  else()
    message(STATUS "No Fathom, so no Syzygy tables. On Debian it is libfathom-dev.")
  endif()
endif()

if(NOT AJEEB_NATIVE AND NOT AJEEB_PGO AND NOT AJEEB_SANITIZE
    AND CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64" AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU"
    AND CMAKE_CXX_COMPILER_VERSION VERSION_GREATER_EQUAL 12)
  include(tiers/tiers.cmake)
else()
  add_executable(ajeeb cli/main.cpp)
  target_link_libraries(ajeeb PRIVATE ajeeb_engine $<TARGET_NAME_IF_EXISTS:ajeeb_windows>)
endif()

add_library(ajeeb_training
  train/play/checkers_self_play.cpp train/learn/checkers_trainer.cpp train/data/dataset.cpp train/learn/fit.cpp
  train/learn/factorised_rows.cpp
  train/data/game_shard.cpp train/generation.cpp train/learn/gradient_descent.cpp train/play/match.cpp
  train/learn/nnue_trainer.cpp train/data/samples.cpp train/play/self_play.cpp train/play/spsa.cpp train/learn/tuner.cpp
  train/learn/wdl_fitter.cpp train/learn/checkpoint.cpp train/learn/policy_model.cpp train/learn/policy_trainer.cpp
  train/play/random_ending.cpp train/data/rated_games.cpp train/data/labels.cpp train/play/sprt.cpp
  train/data/match_games.cpp)
target_link_libraries(ajeeb_training PUBLIC ajeeb_engine)
# Sums of floats are vectorised only if their order may change.
target_compile_options(ajeeb_training
  PRIVATE -fno-math-errno -fassociative-math -fno-signed-zeros -fno-trapping-math)
# At -O2, GCC leaves a loop of unknown length alone.
set_source_files_properties(train/learn/gradient_descent.cpp PROPERTIES COMPILE_OPTIONS -O3)

add_executable(ajeeb-train train/main.cpp)
target_link_libraries(ajeeb-train PRIVATE ajeeb_training)

# Code that is not on a hot path is compiled a folder at a time, which is much quicker. The rest is
# compiled file by file, so that the compiler's inlining does not depend on the neighbouring files.
if(NOT DEFINED CMAKE_UNITY_BUILD AND NOT AJEEB_PGO)
  foreach(folder checksum cli pgn text train/data train/play uci)
    file(GLOB sources ${folder}/*.cpp)
    string(MAKE_C_IDENTIFIER ${folder} group)
    set_source_files_properties(${sources} PROPERTIES UNITY_GROUP ${group})
  endforeach()
  set_target_properties(ajeeb_text ajeeb_rules ajeeb_engine ajeeb_training
    PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
endif()

if(AJEEB_PGO)
  include(profile_guided.cmake)
endif()
