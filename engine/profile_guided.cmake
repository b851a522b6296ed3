# Builds a second, instrumented engine, runs it, and compiles this one by the profile that it leaves.
if(NOT CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  message(FATAL_ERROR "AJEEB_PGO needs GCC")
endif()

set(trial ${PROJECT_BINARY_DIR}/instrumented)
set(profile ${PROJECT_BINARY_DIR}/profile)
include(ExternalProject)
ExternalProject_Add(ajeeb_profile
  SOURCE_DIR ${PROJECT_SOURCE_DIR}
  BINARY_DIR ${trial}
  CMAKE_ARGS -DAJEEB_BRIDGE=OFF -DAJEEB_NATIVE=${AJEEB_NATIVE} -DAJEEB_SYZYGY=${AJEEB_SYZYGY}
    -DCMAKE_CXX_COMPILER=${CMAKE_CXX_COMPILER} -DCMAKE_INTERPROCEDURAL_OPTIMIZATION=ON
    "-DCMAKE_CXX_FLAGS=-fprofile-generate=${profile} -fprofile-prefix-path=${trial}"
  BUILD_COMMAND ${CMAKE_COMMAND} --build . --target ajeeb
  BUILD_ALWAYS ON
  INSTALL_COMMAND ${CMAKE_COMMAND} -E rm -rf ${profile}
  COMMAND bin/ajeeb bench
  COMMAND bin/ajeeb perft 6
  COMMAND bin/ajeeb perft 5 --fen "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq -")

set_target_properties(ajeeb_text ajeeb_rules ajeeb_engine ajeeb
  PROPERTIES INTERPROCEDURAL_OPTIMIZATION ON)
foreach(target ajeeb_text ajeeb_rules ajeeb_engine)
  add_dependencies(${target} ajeeb_profile)
  # What the trial does not run, such as the other opponents, is still optimised for speed.
  target_compile_options(${target} PRIVATE -fprofile-use=${profile}
    -fprofile-prefix-path=${PROJECT_BINARY_DIR} -fprofile-partial-training -Wno-missing-profile)
endforeach()
