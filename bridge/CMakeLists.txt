add_subdirectory(platform)

# Beast is slow to compile, so it has a library that seldom changes.
add_library(ajeeb_net net/tcp.cpp net/web_server.cpp net/web_socket.cpp)
target_link_libraries(ajeeb_net PUBLIC ajeeb_platform)

# What the bridge shares with ajeeb-camera.
add_library(ajeeb_readings sensor/camera_messages.cpp sensor/corners.cpp sensor/reading.cpp)
target_link_libraries(ajeeb_readings PUBLIC ajeeb_rules Boost::json fmt::fmt)
if(NOT CMAKE_CROSSCOMPILING AND NOT WIN32)
  add_subdirectory(sensor/camera)
endif()

add_library(ajeeb_bridge
  games/checkers_game.cpp games/chess_descriptions.cpp games/chess_game.cpp games/game.cpp
  games/hidden_game.cpp games/kind.cpp games/layout.cpp games/roster.cpp games/rules_text.cpp
  games/starts.cpp games/time_forfeit.cpp games/typed_move.cpp
  table/change.cpp table/table.cpp
  records/archive.cpp records/game_file.cpp records/pgn.cpp records/pgn_writer.cpp
  records/archive_list.cpp records/archive_names.cpp records/closing_words.cpp
  records/game_list.cpp records/openings.cpp
  players/uci_engine.cpp players/engine_profile.cpp players/search_watchdog.cpp
  review/analyst.cpp review/report.cpp review/review.cpp
  session/engine_player.cpp session/game_session.cpp session/lineup.cpp session/scene.cpp
  session/clocks.cpp session/game_session_moves.cpp session/game_session_online.cpp
  session/opponent_list.cpp session/search_planner.cpp
  lichess/account_events.cpp lichess/api.cpp lichess/client.cpp lichess/events.cpp
  lichess/live_game.cpp lichess/terms.cpp
  robot/arm_mirror.cpp robot/board_record.cpp robot/notice.cpp robot/wording.cpp
  robot/driver.cpp robot/jog_controller.cpp robot/place.cpp robot/plan.cpp robot/simulated_robot.cpp
  robot/storage.cpp robot/virtual_board.cpp
  robot/grbl/gantry.cpp robot/grbl/link.cpp robot/grbl/program.cpp robot/grbl/protocol.cpp
  robot/grbl/simulated_grbl.cpp robot/grbl/slide.cpp robot/grbl/travel.cpp
  robot/servo/commands.cpp robot/servo/link.cpp robot/servo/servo_arm.cpp
  robot/servo/simulated_arm.cpp
  sensor/board_monitor.cpp sensor/camera_sensor.cpp sensor/contact_board.cpp sensor/dgt_board.cpp
  sensor/game_follower.cpp sensor/port_tap.cpp sensor/reed_board.cpp sensor/simulated_sensor.cpp
  sensor/result_signal.cpp sensor/tentative_moves.cpp sensor/tracker.cpp sensor/verdict.cpp
  sensor/verdict_wait.cpp
  stop/button.cpp stop/client.cpp stop/outcome.cpp stop/port.cpp stop/server.cpp
  host/arm_command.cpp host/client.cpp host/host.cpp host/json_members.cpp host/messages.cpp
  host/robot_setup.cpp host/saved_state.cpp host/saver.cpp host/sensor_setup.cpp host/server.cpp
  host/settings.cpp host/state_folder.cpp host/status.cpp
  host/draft_file.cpp host/host_teaching.cpp host/page_lesson.cpp host/robot_kinds.cpp host/sketch.cpp
  host/lesson_file.cpp host/teacher.cpp
  gui/analysis_detector.cpp gui/game_tracker.cpp gui/position_reader.cpp gui/relay.cpp
  gui/best_move_watcher.cpp gui/seat.cpp
  teach/keys.cpp teach/teach_console.cpp
  teach/teach_session.cpp
  console/commands.cpp console/console.cpp console/diagram.cpp console/move_entry.cpp
  console/console_games.cpp console/texts.cpp
  voice/narration.cpp voice/speaker.cpp voice/voice.cpp
  cli/config_file.cpp)
target_link_libraries(ajeeb_bridge PUBLIC ajeeb_platform ajeeb_calibration ajeeb_firmware_core ajeeb_readings)

add_library(ajeeb_minecraft
  minecraft/board_builder.cpp minecraft/connection.cpp minecraft/figures.cpp
  minecraft/find_origin.cpp minecraft/move_input.cpp minecraft/origins.cpp minecraft/protocol.cpp
  minecraft/world.cpp)
target_link_libraries(ajeeb_minecraft PUBLIC ajeeb_bridge ajeeb_net)

set(page ${CMAKE_CURRENT_SOURCE_DIR}/web/page)
file(GLOB page_files CONFIGURE_DEPENDS ${page}/*)
add_custom_command(OUTPUT assets.cpp
  COMMAND ${CMAKE_COMMAND} -DFOLDER=${page} -DOUTPUT=assets.cpp
    -P ${CMAKE_CURRENT_SOURCE_DIR}/web/embed.cmake
  DEPENDS web/embed.cmake ${page_files})
set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/assets.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

add_library(ajeeb_web
  web/access_policy.cpp web/page_message.cpp web/pages.cpp web/refusal_page.cpp web/site.cpp
  web/library.cpp web/sockets.cpp web/study.cpp
  assets.cpp)
target_link_libraries(ajeeb_web PUBLIC ajeeb_bridge ajeeb_net)

add_executable(ajeeb-bridge
  cli/arm.cpp cli/calibrate.cpp cli/command_line.cpp cli/context.cpp cli/game_options.cpp
  cli/main.cpp cli/play.cpp cli/replay.cpp cli/serve.cpp cli/status.cpp cli/stop.cpp cli/teach.cpp
  cli/sensor_probe.cpp
  cli/doctor.cpp cli/port_probe.cpp cli/uci.cpp cli/watch.cpp cli/games.cpp cli/lichess.cpp cli/review.cpp)
target_link_libraries(ajeeb-bridge PRIVATE ajeeb_minecraft ajeeb_web Boost::program_options $<TARGET_NAME_IF_EXISTS:ajeeb_windows>)
# The default engine is the one beside it.
add_dependencies(ajeeb-bridge ajeeb)
if(TARGET ajeeb-camera)
  add_dependencies(ajeeb-bridge ajeeb-camera)
endif()
