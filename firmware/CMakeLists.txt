set(sketch ${CMAKE_CURRENT_SOURCE_DIR}/ajeeb_arm)

# The portable core, for the bridge: its end of the protocol, and its simulated arm.
file(GLOB core_sources CONFIGURE_DEPENDS ${sketch}/src/core/*.cpp)
add_library(ajeeb_firmware_core ${core_sources})
set_target_properties(ajeeb_firmware_core PROPERTIES CXX_STANDARD 11)

find_program(ARDUINO_BUILDER arduino-builder)
find_program(AVR_CXX avr-g++)
find_path(ARDUINO_HARDWARE arduino/avr/boards.txt PATHS /usr/share/arduino/hardware)
if(NOT ARDUINO_BUILDER OR NOT AVR_CXX OR NOT ARDUINO_HARDWARE)
  message(STATUS "No firmware image: it needs arduino-builder, arduino-core-avr and gcc-avr")
  return()
endif()

file(GLOB_RECURSE sketch_files CONFIGURE_DEPENDS ${sketch}/*)
file(STRINGS ${sketch}/platform.local.txt core_fix REGEX "^compiler")

# add_image(NAME BOARD)
function(add_image name board)
  set(work ${CMAKE_CURRENT_BINARY_DIR}/${name}_sketch)
  add_custom_command(
    OUTPUT ${name}.elf ${name}.hex
    COMMAND ${CMAKE_COMMAND} -E make_directory ${work}
    COMMAND ${ARDUINO_BUILDER} -compile -fqbn arduino:avr:${board} -build-path ${work}
            -hardware ${ARDUINO_HARDWARE} -hardware /usr/share/arduino-builder -tools /usr/bin
            -prefs ${core_fix} ${sketch}/ajeeb_arm.ino
    COMMAND ${CMAKE_COMMAND} -E copy ${work}/ajeeb_arm.ino.elf ${name}.elf
    COMMAND ${CMAKE_COMMAND} -E copy ${work}/ajeeb_arm.ino.hex ${name}.hex
    DEPENDS ${sketch_files}
    COMMENT "Building the firmware image"
    VERBATIM)
endfunction()

# An Uno and a Nano have the same processor and clock, so one image serves both.
add_image(ajeeb_arm uno)
add_custom_target(firmware ALL DEPENDS ajeeb_arm.elf ajeeb_arm.hex)
add_image(ajeeb_arm_mega mega:cpu=atmega2560)
add_custom_target(firmware_mega DEPENDS ajeeb_arm_mega.hex)
