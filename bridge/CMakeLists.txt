add_library(ajeeb_platform
  platform/child_process.cpp platform/command.cpp platform/control_socket.cpp
  platform/event_loop.cpp platform/files.cpp platform/log.cpp platform/serial_port.cpp
  platform/standard_streams.cpp platform/terminal.cpp)
# Older kernels and some containers have no pidfd_open.
target_compile_definitions(ajeeb_platform
  PRIVATE BOOST_PROCESS_USE_STD_FS BOOST_PROCESS_V2_DISABLE_PIDFD_OPEN)
target_link_libraries(ajeeb_platform
  PUBLIC ajeeb_rules fmt::fmt Threads::Threads
  PRIVATE Boost::program_options spdlog::spdlog)

add_library(ajeeb_bridge
  table/change.cpp table/chess_game.cpp table/game.cpp table/hidden_game.cpp table/pgn.cpp
  table/pgn_writer.cpp table/table.cpp
  arm/arm_mirror.cpp arm/board_record.cpp arm/driver.cpp arm/link.cpp arm/orders.cpp
  arm/place.cpp arm/plan.cpp arm/simulated_arm.cpp arm/storage.cpp arm/virtual_board.cpp
  host/archive.cpp host/arm_command.cpp host/guest.cpp host/host.cpp host/messages.cpp host/rig.cpp
  host/saved_state.cpp host/server.cpp host/settings.cpp host/state_folder.cpp
  uci/dialect.cpp uci/engine_player.cpp uci/follower.cpp uci/relay.cpp uci/seat.cpp
  teach/draft_file.cpp teach/keys.cpp teach/poser.cpp teach/studio.cpp teach/teacher.cpp
  console/console.cpp console/diagram.cpp)
target_link_libraries(ajeeb_bridge PUBLIC ajeeb_platform ajeeb_calibration ajeeb_firmware_core)

add_executable(ajeeb-bridge
  cli/arm.cpp cli/calibrate.cpp cli/command_line.cpp cli/context.cpp cli/main.cpp cli/play.cpp
  cli/replay.cpp cli/serve.cpp cli/status.cpp cli/uci.cpp)
target_link_libraries(ajeeb-bridge PRIVATE ajeeb_bridge Boost::program_options)
# The default engine is the one beside it.
add_dependencies(ajeeb-bridge ajeeb)
