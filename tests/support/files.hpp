#pragma once

#include <filesystem>
#include <string>

namespace ajeeb::test {

/// A new folder, removed with all in it at the end.
class TempFolder {
 public:
  TempFolder();
  TempFolder(const TempFolder&) = delete;
  TempFolder& operator=(const TempFolder&) = delete;
  ~TempFolder();

  [[nodiscard]] std::string operator/(const std::string& name) const {
    return (path_ / name).string();
  }
  /// Both return the file's path.
  std::string write(const std::string& name, const std::string& contents) const;
  std::string write_script(const std::string& name, const std::string& body) const;

 private:
  std::filesystem::path path_;
};

[[nodiscard]] std::string contents_of(const std::string& path);

// Where what is asked for is absent, these return an empty path, and have ctest report the test as
// skipped.

/// A file under AJEEB_TEST_DATA.
[[nodiscard]] std::string outside_data(const std::string& name);
/// Looks in PATH and in Debian's /usr/games.
[[nodiscard]] std::string outside_program(const std::string& name);
[[nodiscard]] std::string existing(const std::string& path);

}  // namespace ajeeb::test
