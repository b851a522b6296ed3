cmake_minimum_required(VERSION 3.22)
project(Ajeeb VERSION 0.1.0 LANGUAGES CXX)

option(AJEEB_NATIVE "Optimise for this machine's processor" ON)
option(AJEEB_BRIDGE "Build the bridge, which needs Boost, Eigen and spdlog" ON)
option(AJEEB_TESTS "Build the tests, which need Catch2" OFF)
option(AJEEB_SYZYGY "Read Syzygy tables, if Fathom is installed" ON)
option(AJEEB_PGO "Optimise the engine by a profile of its own run" OFF)
option(AJEEB_TUNING "Offer the search's tunable numbers as UCI options" OFF)
option(AJEEB_WERROR "Treat compiler warnings as errors" OFF)
set(AJEEB_SANITIZE "" CACHE STRING "Sanitizers to build with, as for -fsanitize=")
set(AJEEB_LIBRARIES "" CACHE PATH "Libraries to build into the programs; scripts/package sets it")

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

include_directories(${PROJECT_SOURCE_DIR})
add_compile_definitions(AJEEB_VERSION="${PROJECT_VERSION}")
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wsign-conversion
  -Wno-missing-field-initializers)
if(AJEEB_TUNING)
  add_compile_definitions(AJEEB_TUNING)
endif()
if(AJEEB_WERROR)
  add_compile_options(-Werror)
endif()
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
  # GCC 12 reports an overlap inside std::string for `"text" + std::string()` (its bug 105651).
  add_compile_options(-Wno-restrict)
endif()

if(AJEEB_NATIVE AND NOT CMAKE_CROSSCOMPILING)
  include(CheckCXXCompilerFlag)
  check_cxx_compiler_flag(-march=native AJEEB_HAS_MARCH_NATIVE)
  if(AJEEB_HAS_MARCH_NATIVE)
    add_compile_options(-march=native)
  endif()
endif()

if(AJEEB_SANITIZE)
  add_compile_options(-fsanitize=${AJEEB_SANITIZE} -fno-sanitize-recover=all)
  add_compile_definitions(_GLIBCXX_ASSERTIONS)
  add_link_options(-fsanitize=${AJEEB_SANITIZE})
  if(AJEEB_SANITIZE MATCHES "thread")
    # GCC's ThreadSanitizer cannot follow a bare fence. Asio's locks give the same ordering.
    add_compile_definitions(BOOST_ASIO_DISABLE_FENCED_BLOCK)
  endif()
endif()

find_package(Threads REQUIRED)
if(WIN32)
  include(engine/windows/programs.cmake)
endif()
if(AJEEB_LIBRARIES)
  include(scripts/cmake/static_libraries.cmake)
elseif(AJEEB_BRIDGE)
  find_package(Boost 1.81 CONFIG REQUIRED COMPONENTS json program_options)
  find_package(Eigen3 3.4 CONFIG REQUIRED)
  find_package(fmt CONFIG REQUIRED)
  find_package(spdlog CONFIG REQUIRED)
endif()

# precompile(TARGET HEADER...) reads the usual standard headers, and those named, once for the whole
# target. Reading library headers is most of the compiler's work.
function(precompile target)
  target_precompile_headers(${target} PRIVATE <algorithm> <array> <chrono> <cmath> <filesystem>
    <functional> <map> <memory> <mutex> <optional> <span> <string> <variant> <vector> ${ARGN})
endfunction()

add_subdirectory(engine)
add_subdirectory(firmware)

# The remaining targets include large libraries, so their files are compiled in batches.
if(NOT DEFINED CMAKE_UNITY_BUILD)
  set(CMAKE_UNITY_BUILD ON)
  set(CMAKE_UNITY_BUILD_BATCH_SIZE 10)
endif()

# sources_under(VARIABLE FOLDER...) lists the .cpp files in those folders and their subfolders.
function(sources_under variable)
  list(TRANSFORM ARGN APPEND /*.cpp OUTPUT_VARIABLE patterns)
  file(GLOB_RECURSE found RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS ${patterns})
  set(${variable} ${found} PARENT_SCOPE)
endfunction()

if(AJEEB_BRIDGE)
  add_subdirectory(calibration)
  add_subdirectory(bridge)
endif()

if(AJEEB_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()

include(scripts/cmake/install.cmake)
# A package must run on processors other than this one.
if(NOT AJEEB_NATIVE)
  include(scripts/cmake/packages.cmake)
endif()
