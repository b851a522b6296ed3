# The rules and the grammar of UCI: all of the engine that the bridge may use.
add_library(ajeeb_rules
  text/encoding.cpp text/errors.cpp text/file_writer.cpp text/text_file.cpp text/words.cpp
  checkers/fen.cpp checkers/notation.cpp checkers/perft.cpp checkers/position.cpp
  chess/epd.cpp chess/fen.cpp chess/game.cpp chess/geometry.cpp chess/move_lists.cpp
  chess/notation.cpp chess/perft.cpp chess/playout.cpp chess/position.cpp chess/sliders.cpp
  chess/types.cpp chess/zobrist.cpp
  hidden/belief.cpp hidden/game.cpp hidden/odds.cpp hidden/values.cpp hidden/view.cpp
  uci/commands.cpp uci/hidden_dialect.cpp uci/options.cpp)
target_link_libraries(ajeeb_rules PUBLIC Threads::Threads)
# A board that is written as vectors stalls the next read of its single words.
target_compile_options(ajeeb_rules PRIVATE -fno-tree-vectorize -fno-tree-slp-vectorize)

add_library(ajeeb_engine
  eval/accumulator.cpp eval/classical.cpp eval/endings.cpp eval/hidden_value.cpp
  eval/king_defense.cpp eval/material.cpp eval/network.cpp eval/piece_square.cpp
  search/deepening.cpp search/exchange.cpp search/handicap.cpp search/hidden_player.cpp
  search/meter.cpp search/move_picker.cpp search/network_player.cpp search/openings.cpp
  search/opponents.cpp search/rollout.cpp search/solo.cpp search/tablebases.cpp
  search/textbook.cpp search/time_budget.cpp search/transposition_table.cpp search/trials.cpp
  eval/checkers_network.cpp eval/checkers_standard.cpp search/checkers_players.cpp
  search/checkers_tree.cpp search/tablebase_files.cpp eval/network_file.cpp
  checksum/crc32c.cpp checksum/syzygy_checksum.cpp system/helper_threads.cpp system/memory.cpp
  uci/character_options.cpp uci/engine.cpp uci/reports.cpp uci/session.cpp uci/subject.cpp
  cli/arguments.cpp cli/bench.cpp cli/genfens.cpp cli/perft.cpp cli/perft_suite.cpp cli/pruning.cpp)
target_link_libraries(ajeeb_engine PUBLIC ajeeb_rules)

set(network ${CMAKE_CURRENT_SOURCE_DIR}/eval/standard.net)
target_compile_definitions(ajeeb_engine PRIVATE AJEEB_NETWORK_FILE="${network}")
set_source_files_properties(eval/network.cpp PROPERTIES OBJECT_DEPENDS ${network})
set(network ${CMAKE_CURRENT_SOURCE_DIR}/eval/checkers.net)
target_compile_definitions(ajeeb_engine PRIVATE AJEEB_CHECKERS_NETWORK_FILE="${network}")
set_source_files_properties(eval/checkers_network.cpp PROPERTIES OBJECT_DEPENDS ${network})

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
  train/descent.cpp train/samples.cpp train/self_play.cpp train/trainer.cpp train/tuner.cpp
  train/checkers_self_play.cpp train/checkers_trainer.cpp)
target_link_libraries(ajeeb_training PUBLIC ajeeb_engine)
# Sums of floats are vectorised only if their order may change.
target_compile_options(ajeeb_training
  PRIVATE -fno-math-errno -fassociative-math -fno-signed-zeros -fno-trapping-math)

add_executable(ajeeb-train train/main.cpp)
target_link_libraries(ajeeb-train PRIVATE ajeeb_training)

if(AJEEB_PGO)
  include(profile_guided.cmake)
endif()
