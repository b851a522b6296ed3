find_package(Catch2 CONFIG REQUIRED)
include(Catch)

set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

add_library(test_support support/files.cpp)
target_compile_definitions(test_support PUBLIC AJEEB_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(test_support PUBLIC ajeeb_rules)

add_library(test_main support/main.cpp)
target_compile_options(test_main PRIVATE -O0)
if(Catch2_VERSION VERSION_GREATER_EQUAL 3)
  target_link_libraries(test_main PUBLIC Catch2::Catch2WithMain)
else()
  target_link_libraries(test_main PUBLIC Catch2::Catch2)
endif()

function(add_tests name)
  cmake_parse_arguments(arg "" "" "SOURCES;LIBRARIES" ${ARGN})
  add_executable(${name}_tests ${arg_SOURCES})
  target_link_libraries(${name}_tests PRIVATE test_main test_support ${arg_LIBRARIES})
  target_compile_options(${name}_tests PRIVATE -O0)  # They take longer to compile than to run.
  # ctest puts a skip before a failure, so the pattern also asks for Catch's word that none failed.
  catch_discover_tests(${name}_tests PROPERTIES LABELS ${name} TIMEOUT 900
    SKIP_REGULAR_EXPRESSION "Skipped for want of.*(All tests passed|assertions: - none -)")
endfunction()

add_library(test_fault_game
  bridge/host/fault_game.cpp bridge/robot/judge.cpp bridge/robot/judged_game.cpp
  bridge/robot/true_robot.cpp)
target_link_libraries(test_fault_game PUBLIC test_support ajeeb_bridge)

add_library(test_fuzz OBJECT fuzz/files.cpp fuzz/peers.cpp fuzz/targets.cpp fuzz/uci.cpp)
target_link_libraries(test_fuzz PUBLIC ajeeb_engine ajeeb_minecraft ajeeb_web)
if(AJEEB_SANITIZE MATCHES "fuzzer")
  add_executable(fuzz)
  target_link_libraries(fuzz PRIVATE test_fuzz)
  target_link_options(fuzz PRIVATE -fsanitize=fuzzer)
endif()

add_tests(unit
  SOURCES
    engine/chess/fen_test.cpp engine/chess/game_test.cpp engine/chess/movegen_test.cpp
    engine/chess/notation_test.cpp engine/cli/perft_suite_test.cpp engine/search/search_test.cpp
    engine/search/time_management_test.cpp engine/text/text_test.cpp engine/uci/commands_test.cpp
    engine/eval/evaluators_test.cpp engine/eval/example_test.cpp engine/hidden/belief_test.cpp
    engine/hidden/rules_test.cpp engine/players/hidden_player_test.cpp
    engine/players/minimax_test.cpp engine/players/rollout_test.cpp
    engine/eval/nnue/network_test.cpp engine/players/skill_level_test.cpp engine/search/move_order_test.cpp
    engine/train/train_test.cpp engine/checksum/checksum_test.cpp engine/system/memory_test.cpp
    firmware/controller_test.cpp
    calibration/calibration_test.cpp calibration/fit_test.cpp calibration/lesson_test.cpp
    bridge/robot/storage_test.cpp bridge/host/host_test.cpp bridge/host/archive_test.cpp
    bridge/platform/serial_port_test.cpp bridge/platform/child_process_test.cpp
    bridge/cli/config_file_test.cpp
    bridge/teach/keys_test.cpp bridge/players/uci_engine_test.cpp bridge/gui/seat_test.cpp
    bridge/robot/arm_mirror_test.cpp bridge/robot/link_test.cpp bridge/robot/plan_test.cpp
    bridge/robot/virtual_board_test.cpp
    bridge/host/draft_file_test.cpp
    bridge/host/saved_state_test.cpp bridge/platform/command_test.cpp bridge/records/pgn_test.cpp
    bridge/games/hidden_game_test.cpp bridge/table/table_test.cpp bridge/gui/relay_test.cpp
    bridge/games/typed_move_test.cpp bridge/session/game_session_test.cpp bridge/web/access_policy_test.cpp
    bridge/web/page_message_test.cpp bridge/games/checkers_game_test.cpp
    engine/checkers/rules_test.cpp engine/players/checkers_test.cpp bridge/minecraft/protocol_test.cpp
    engine/chess/epd_test.cpp bridge/records/roster_test.cpp fuzz/seeds_test.cpp
    engine/text/file_writer_test.cpp engine/eval/released_example_test.cpp
    engine/perft/checkers_test.cpp engine/perft/chess_test.cpp engine/eval/endgame_test.cpp
    engine/search/transposition_table_test.cpp engine/train/shard_test.cpp
    bridge/robot/gantry_test.cpp bridge/robot/kinds_test.cpp calibration/mechanisms_test.cpp
    bridge/session/endings_test.cpp bridge/review/review_test.cpp bridge/games/starts_test.cpp
    bridge/session/records_test.cpp bridge/games/time_forfeit_test.cpp
    bridge/records/archive_list_test.cpp bridge/records/results_test.cpp
    bridge/host/lesson_test.cpp bridge/robot/grbl_dialects_test.cpp
    bridge/gui/best_move_watcher_test.cpp bridge/platform/tcp_peer_test.cpp
    engine/policy/policy_test.cpp engine/players/human_level_test.cpp
  LIBRARIES ajeeb_training test_fuzz test_fault_game)

# The manual's example of an evaluator is compiled as it stands there.
set(example_page ${PROJECT_SOURCE_DIR}/docs/evaluators.md)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${example_page})
file(READ ${example_page} example)
string(REGEX MATCH "// engine/eval/mobility.hpp[^`]*" example "${example}")
file(CONFIGURE OUTPUT example/mobility.hpp CONTENT "@example@" @ONLY)
target_include_directories(unit_tests PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/example)

add_tests(threaded
  SOURCES engine/uci/session_test.cpp bridge/platform/standard_streams_test.cpp
  LIBRARIES ajeeb_engine ajeeb_platform)

# For driving the built programs.
add_library(test_programs end_to_end/program.cpp end_to_end/web_client.cpp end_to_end/workload.cpp)
target_link_libraries(test_programs PUBLIC test_support Boost::json Threads::Threads)
target_compile_options(test_programs PRIVATE -O1)
target_compile_definitions(test_programs PUBLIC
  AJEEB_ENGINE="$<TARGET_FILE:ajeeb>" AJEEB_BRIDGE="$<TARGET_FILE:ajeeb-bridge>"
  AJEEB_FIRMWARE="${PROJECT_BINARY_DIR}/firmware/ajeeb_arm.elf")

# For reading the firmware image's pins.
add_library(slow_disk MODULE end_to_end/slow_disk.cpp)
add_library(test_arm
  end_to_end/pin_reader.cpp end_to_end/robot_on_port.cpp end_to_end/stop_trial.cpp
  end_to_end/virtual_device.cpp end_to_end/virtual_uno.cpp)
target_link_libraries(test_arm PUBLIC test_programs test_fault_game simavr elf)
target_compile_options(test_arm PRIVATE -O1)
target_compile_definitions(test_arm PUBLIC AJEEB_SLOW_DISK="$<TARGET_FILE:slow_disk>")
add_dependencies(test_arm slow_disk)
if(TARGET firmware)
  add_dependencies(test_arm firmware)
endif()

add_tests(end_to_end
  SOURCES
    end_to_end/bridge_commands_test.cpp end_to_end/engine_commands_test.cpp
    end_to_end/firmware_test.cpp end_to_end/gui_test.cpp end_to_end/stop_test.cpp
    end_to_end/replay_test.cpp end_to_end/uci_cases_test.cpp
    end_to_end/hidden_table_test.cpp end_to_end/opponents_test.cpp end_to_end/strength_test.cpp
    end_to_end/sketch_test.cpp end_to_end/memory_limit_test.cpp end_to_end/tablebase_files_test.cpp
    end_to_end/calibrate_test.cpp end_to_end/faults_test.cpp end_to_end/console_test.cpp
    end_to_end/web_test.cpp end_to_end/checkers_test.cpp end_to_end/minecraft_server.cpp
    end_to_end/minecraft_test.cpp end_to_end/minetest_test.cpp end_to_end/install_test.cpp
    end_to_end/limits_test.cpp end_to_end/released_interface_test.cpp
    end_to_end/released_state_test.cpp end_to_end/robots_test.cpp end_to_end/review_test.cpp
    end_to_end/gui_options_test.cpp end_to_end/open_page_test.cpp
  LIBRARIES ajeeb_engine ajeeb_bridge test_arm)
add_dependencies(end_to_end_tests ajeeb-bridge ajeeb-train)
target_compile_definitions(end_to_end_tests PRIVATE AJEEB_TRAINER="$<TARGET_FILE:ajeeb-train>"
  AJEEB_CMAKE="${CMAKE_COMMAND}" AJEEB_BUILD_DIR="${PROJECT_BINARY_DIR}")

add_library(test_sensors
  bridge/sensor/careless_game.cpp bridge/sensor/fake_devices.cpp bridge/sensor/recording.cpp
  bridge/sensor/sensed_table.cpp)
target_link_libraries(test_sensors PUBLIC test_support ajeeb_bridge ajeeb_camera)

# These are apart from the others because OpenCV is slow to load.
add_tests(sensor
  SOURCES
    bridge/sensor/arm_check_test.cpp bridge/sensor/camera_test.cpp bridge/sensor/devices_test.cpp
    bridge/sensor/moves_test.cpp end_to_end/sensor_games_test.cpp end_to_end/watch_test.cpp
    bridge/sensor/promotion_test.cpp bridge/sensor/result_signal_test.cpp
    bridge/sensor/set_up_test.cpp bridge/sensor/tentative_moves_test.cpp
    end_to_end/live_sensor_test.cpp
  LIBRARIES test_sensors test_arm)
add_library(webcam_stand_in MODULE end_to_end/webcam_stand_in.cpp)
target_compile_definitions(sensor_tests PRIVATE AJEEB_WEBCAM="$<TARGET_FILE:webcam_stand_in>")
add_dependencies(sensor_tests ajeeb-bridge webcam_stand_in)

add_executable(benchmark
  benchmarks/bridge.cpp benchmarks/guards.cpp benchmarks/hidden.cpp benchmarks/main.cpp
  benchmarks/match.cpp benchmarks/perft.cpp benchmarks/rollout.cpp benchmarks/search.cpp
  benchmarks/arm.cpp benchmarks/strength.cpp benchmarks/pages.cpp benchmarks/checkers.cpp
  benchmarks/king_endings.cpp benchmarks/growth.cpp benchmarks/stop.cpp benchmarks/sensors.cpp
  benchmarks/people.cpp)
target_link_libraries(benchmark PRIVATE ajeeb_training test_fault_game test_sensors test_arm fmt::fmt)
add_dependencies(benchmark ajeeb-bridge)

foreach(topic arm evening game lichess page past_games prompts sensor teach)
  add_test(NAME "The page in Chromium: ${topic}"
    COMMAND node ${CMAKE_CURRENT_SOURCE_DIR}/browser/${topic}_test.js)
  set_tests_properties("The page in Chromium: ${topic}" PROPERTIES
    LABELS browser TIMEOUT 900 ENVIRONMENT AJEEB_BRIDGE=$<TARGET_FILE:ajeeb-bridge>)
endforeach()
