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

# With SOME_SLOW, the tests that are tagged [slow] run only under `scripts/test --all`.
function(add_tests name)
  cmake_parse_arguments(arg "SOME_SLOW" "" "SOURCES;LIBRARIES" ${ARGN})
  add_executable(${name}_tests ${arg_SOURCES})
  target_link_libraries(${name}_tests PRIVATE test_main test_support ${arg_LIBRARIES})
  target_compile_options(${name}_tests PRIVATE -O0)  # They take longer to compile than to run.
  # ctest puts a skip before a failure, so the pattern also asks for Catch's word that none failed.
  set(properties TIMEOUT 900
    SKIP_REGULAR_EXPRESSION "Skipped for want of.*(All tests passed|assertions: - none -)")
  if(arg_SOME_SLOW)
    catch_discover_tests(${name}_tests TEST_SPEC ~[slow] PROPERTIES LABELS ${name} ${properties})
    catch_discover_tests(${name}_tests TEST_SPEC [slow] PROPERTIES LABELS ${name}-slow ${properties})
  else()
    catch_discover_tests(${name}_tests PROPERTIES LABELS ${name} ${properties})
  endif()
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

# A file named *_test.cpp joins its suite by the folder that it is in.
sources_under(all_tests bridge calibration end_to_end engine firmware fuzz)
list(FILTER all_tests INCLUDE REGEX "_test\\.cpp$")
# take_tests(VARIABLE REGEX) moves the matching files out of all_tests.
macro(take_tests variable regex)
  set(${variable} ${all_tests})
  list(FILTER ${variable} INCLUDE REGEX "${regex}")
  list(FILTER all_tests EXCLUDE REGEX "${regex}")
endmacro()
take_tests(threaded_sources "^engine/uci/session_test|/(job_queue|standard_streams)_test")
take_tests(sensor_sources "^(bridge|end_to_end)/sensor/")
take_tests(end_to_end_sources "^end_to_end/")

add_tests(unit SOME_SLOW SOURCES ${all_tests} LIBRARIES ajeeb_training test_fuzz test_fault_game)

# The manual's example of an evaluator is compiled as it stands there.
set(example_page ${PROJECT_SOURCE_DIR}/docs/developers/adding-an-evaluator.md)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${example_page})
file(READ ${example_page} example)
string(REGEX MATCH "// engine/eval/mobility.hpp[^`]*" example "${example}")
file(CONFIGURE OUTPUT example/mobility.hpp CONTENT "@example@" @ONLY)
target_include_directories(unit_tests PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/example)

add_tests(threaded SOURCES ${threaded_sources} LIBRARIES ajeeb_engine ajeeb_platform)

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

# The browser's tests teach this arm.
add_executable(watched_arm end_to_end/watched_arm.cpp)
target_link_libraries(watched_arm PRIVATE test_arm)

add_tests(end_to_end SOME_SLOW SOURCES ${end_to_end_sources} end_to_end/minecraft_server.cpp
  LIBRARIES ajeeb_engine ajeeb_bridge test_arm)
add_dependencies(end_to_end_tests ajeeb-bridge ajeeb-train)
target_compile_definitions(end_to_end_tests PRIVATE AJEEB_TRAINER="$<TARGET_FILE:ajeeb-train>"
  AJEEB_CMAKE="${CMAKE_COMMAND}" AJEEB_BUILD_DIR="${PROJECT_BINARY_DIR}")

add_library(test_sensors
  bridge/sensor/careless_game.cpp bridge/sensor/fake_devices.cpp bridge/sensor/recording.cpp
  bridge/sensor/photographed_set.cpp bridge/sensor/sensed_table.cpp)
target_link_libraries(test_sensors PUBLIC test_support ajeeb_bridge ajeeb_camera)

# These are apart from the others because OpenCV is slow to load.
add_tests(sensor SOME_SLOW SOURCES ${sensor_sources} end_to_end/sensor/phone_stand_in.cpp
  LIBRARIES test_sensors test_arm)
add_library(webcam_stand_in MODULE end_to_end/webcam_stand_in.cpp)
target_compile_definitions(sensor_tests PRIVATE AJEEB_WEBCAM="$<TARGET_FILE:webcam_stand_in>")
add_library(chessnut_stand_in MODULE end_to_end/chessnut_stand_in.cpp)
set_target_properties(chessnut_stand_in PROPERTIES
  OUTPUT_NAME hidapi-hidraw SUFFIX .so.0 LIBRARY_OUTPUT_DIRECTORY chessnut)
target_compile_definitions(sensor_tests PRIVATE AJEEB_HIDAPI_FOLDER="$<TARGET_FILE_DIR:chessnut_stand_in>")
add_dependencies(sensor_tests ajeeb-bridge chessnut_stand_in webcam_stand_in)

sources_under(benchmark_sources benchmarks)
add_executable(benchmark EXCLUDE_FROM_ALL ${benchmark_sources})
target_link_libraries(benchmark PRIVATE ajeeb_training test_fault_game test_sensors test_arm fmt::fmt)
add_dependencies(benchmark ajeeb-bridge)

set(AJEEB_MUJOCO "" CACHE PATH "Where MuJoCo is installed; scripts/bench and scripts/lint set it")
if(AJEEB_MUJOCO)
  sources_under(mujoco_sources mujoco)
  add_executable(so101_benchmark EXCLUDE_FROM_ALL ${mujoco_sources})
  target_include_directories(so101_benchmark SYSTEM PRIVATE
    ${AJEEB_MUJOCO}/include ${OPENCV_INCLUDE} ${OPENCV_CONFIG_INCLUDE})
  target_link_libraries(so101_benchmark PRIVATE test_fault_game ${AJEEB_MUJOCO}/lib/libmujoco.so
    ${OPENCV_core} ${OPENCV_imgproc} ${OPENCV_imgcodecs})
  # MuJoCo brings a newer C++ library than the system's, which is found only when the program runs.
  target_link_options(so101_benchmark PRIVATE LINKER:--allow-shlib-undefined)
endif()

# Every file named browser/TOPIC_test.js is a suite.
file(GLOB topics RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/browser CONFIGURE_DEPENDS browser/*_test.js)
list(TRANSFORM topics REPLACE "_test\\.js$" "")
set(network_topics pairing setup)
list(REMOVE_ITEM topics ${network_topics})
foreach(topic ${topics})
  add_test(NAME "The page in Chromium: ${topic}"
    COMMAND node ${CMAKE_CURRENT_SOURCE_DIR}/browser/${topic}_test.js)
  set_tests_properties("The page in Chromium: ${topic}" PROPERTIES
    LABELS browser TIMEOUT 900 ENVIRONMENT AJEEB_BRIDGE=$<TARGET_FILE:ajeeb-bridge>)
endforeach()
foreach(topic camera evening lichess newcomer prompts sensor teach)
  set_tests_properties("The page in Chromium: ${topic}" PROPERTIES LABELS browser-slow)
endforeach()

# These make a network of their own, which needs unprivileged user namespaces.
foreach(topic ${network_topics})
  add_test(NAME "On a home network: ${topic}"
    COMMAND node ${CMAKE_CURRENT_SOURCE_DIR}/browser/${topic}_test.js)
  set_tests_properties("On a home network: ${topic}" PROPERTIES LABELS browser TIMEOUT 900
    SKIP_REGULAR_EXPRESSION "Skipped for want of" ENVIRONMENT AJEEB_BRIDGE=$<TARGET_FILE:ajeeb-bridge>)
endforeach()
