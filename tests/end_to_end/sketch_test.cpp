#include "tests/end_to_end/program.hpp"
#include "tests/support/catch.hpp"

namespace ajeeb::test {
namespace {

/// Builds the sketch as Debian's Arduino IDE does, once docs/guide/troubleshooting.md has been
/// followed.
struct ArduinoIde {
  [[nodiscard]] bool is_absent() const { return builder.empty() || core.empty(); }

  [[nodiscard]] Outcome verify(const std::string& board) const {
    namespace fs = std::filesystem;
    const fs::path copy = files / "hardware/arduino/avr";
    fs::create_directories(copy);
    fs::create_directory(files / "build");
    fs::copy(core, copy, fs::copy_options::recursive);
    fs::copy(sketch + "/platform.local.txt", copy, fs::copy_options::overwrite_existing);
    return run({builder, "-compile", "-fqbn", "arduino:avr:" + board, "-build-path",
                files / "build", "-hardware", files / "hardware", "-hardware",
                "/usr/share/arduino-builder", "-tools", "/usr/bin", sketch + "/ajeeb_arm.ino"});
  }

  std::string sketch = AJEEB_SOURCE_DIR "/firmware/ajeeb_arm";
  std::string builder = outside_program("arduino-builder");
  std::string core = existing("/usr/share/arduino/hardware/arduino/avr");
  TempFolder files;
};

TEST_CASE_METHOD(ArduinoIde, "The sketch builds for each board that the manual names", "[slow]") {
  if (is_absent()) return;
  const std::string board =
      GENERATE("uno", "nano:cpu=atmega328", "mega:cpu=atmega2560", "leonardo");
  const Outcome outcome = verify(board);
  INFO(board << outcome.errors);
  CHECK(outcome.status == 0);
  CHECK(contents_of(files / "build/ajeeb_arm.ino.hex").starts_with(':'));
}

TEST_CASE_METHOD(ArduinoIde, "The sketch tells an AVR without its timer which boards will do") {
  if (is_absent()) return;
  const Outcome outcome = verify(GENERATE("atmegang:cpu=atmega8", "gemma"));
  CHECK(outcome.status != 0);
  CHECK_THAT(outcome.errors, has("use an Uno R3"));
}

TEST_CASE("The sketch refuses another kind of processor and a clock that it cannot divide") {
  const std::string other = outside_program("c++");
  const std::string avr = outside_program("avr-g++");
  if (other.empty() || avr.empty()) return;
  const TempFolder core;
  core.write("Arduino.h", "");
  const std::string main_file = AJEEB_SOURCE_DIR "/firmware/ajeeb_arm/ajeeb_arm.ino";
  const auto errors = [&](const Words& compiler) {
    return run(compiler + Words{"-E", "-I", core / "", "-x", "c++", main_file}).errors;
  };
  CHECK_THAT(errors({other, "-DF_CPU=48000000L"}), has("use an Uno R3"));
  CHECK_THAT(errors({avr, "-mmcu=atmega328p", "-DF_CPU=20000000L"}), has("multiple of 8 MHz"));
}

}  // namespace
}  // namespace ajeeb::test
