add_subdirectory(platform)

add_library(ajeeb_bridge
  table/change.cpp table/chess_cards.cpp table/chess_game.cpp table/game.cpp table/game_file.cpp
  table/hidden_game.cpp table/pgn.cpp table/pgn_writer.cpp table/rule_books.cpp table/table.cpp
  table/checkers_game.cpp table/kind.cpp table/layout.cpp table/main_line.cpp
  table/other_draughts.cpp table/pgn_reader.cpp table/roster.cpp table/typed_move.cpp
  match/briefing.cpp match/engines.cpp match/lineup.cpp match/match.cpp match/scene.cpp
  arm/arm_mirror.cpp arm/board_record.cpp arm/driver.cpp arm/link.cpp arm/orders.cpp
  arm/place.cpp arm/plan.cpp arm/simulated_arm.cpp arm/storage.cpp arm/virtual_board.cpp
  host/archive.cpp host/arm_command.cpp host/guest.cpp host/host.cpp host/json_members.cpp
  host/messages.cpp host/rig.cpp host/saved_state.cpp host/saver.cpp host/server.cpp
  host/settings.cpp host/state_folder.cpp host/status.cpp
  stop/button.cpp stop/client.cpp stop/outcome.cpp stop/port.cpp stop/server.cpp
  uci/dialect.cpp uci/engine_player.cpp uci/engine_profile.cpp uci/follower.cpp uci/relay.cpp
  uci/analysis_detector.cpp uci/saved_defaults.cpp uci/search_watchdog.cpp uci/seat.cpp
  teach/draft_file.cpp teach/keys.cpp teach/poser.cpp teach/studio.cpp teach/teacher.cpp
  console/commands.cpp console/console.cpp console/diagram.cpp console/hops.cpp console/texts.cpp
  voice/narration.cpp voice/speaker.cpp voice/voice.cpp cli/config_file.cpp)
target_link_libraries(ajeeb_bridge PUBLIC ajeeb_platform ajeeb_calibration ajeeb_firmware_core)

add_library(ajeeb_minecraft
  minecraft/conversation.cpp minecraft/figures.cpp minecraft/hand.cpp minecraft/origins.cpp
  minecraft/protocol.cpp minecraft/stage.cpp minecraft/survey.cpp minecraft/world.cpp)
target_link_libraries(ajeeb_minecraft PUBLIC ajeeb_bridge)

set(page ${CMAKE_CURRENT_SOURCE_DIR}/web/page)
file(GLOB page_files CONFIGURE_DEPENDS ${page}/*)
add_custom_command(OUTPUT assets.cpp
  COMMAND ${CMAKE_COMMAND} -DFOLDER=${page} -DOUTPUT=assets.cpp
    -P ${CMAKE_CURRENT_SOURCE_DIR}/web/embed.cmake
  DEPENDS web/embed.cmake ${page_files})
set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/assets.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

add_library(ajeeb_web web/door.cpp web/page_message.cpp web/pages.cpp web/site.cpp web/sockets.cpp assets.cpp
  web/refusal_page.cpp)
target_link_libraries(ajeeb_web PUBLIC ajeeb_bridge ajeeb_web_server)

add_executable(ajeeb-bridge
  cli/arm.cpp cli/calibrate.cpp cli/command_line.cpp cli/context.cpp cli/main.cpp
  cli/match_options.cpp cli/play.cpp cli/replay.cpp cli/serve.cpp cli/status.cpp cli/stop.cpp
  cli/teach.cpp cli/uci.cpp)
target_link_libraries(ajeeb-bridge PRIVATE ajeeb_minecraft ajeeb_web Boost::program_options $<TARGET_NAME_IF_EXISTS:ajeeb_windows>)
# The default engine is the one beside it.
add_dependencies(ajeeb-bridge ajeeb)
