#include "tests/support/files.hpp"

#include <cstdlib>
#include <fstream>
#include <iostream>
#include <sstream>

#include "engine/text/words.hpp"

namespace ajeeb::test {
namespace {

namespace fs = std::filesystem;

std::string environment(const char* name, const char* otherwise) {
  const char* const value = std::getenv(name);
  return value != nullptr ? value : otherwise;
}

}  // namespace

TempFolder::TempFolder() {
  std::string name = (fs::temp_directory_path() / "ajeeb-test-XXXXXX").string();
  if (mkdtemp(name.data()) == nullptr) throw std::runtime_error("cannot make " + name);
  path_ = name;
}

TempFolder::~TempFolder() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

std::string TempFolder::write(const std::string& name, const std::string& contents) const {
  fs::create_directories((path_ / name).parent_path());
  std::ofstream(path_ / name, std::ios::binary) << contents;
  return *this / name;
}

std::string TempFolder::write_script(const std::string& name, const std::string& body) const {
  std::string path = write(name, "#!/bin/sh\n" + body + '\n');
  fs::permissions(path, fs::perms::owner_all);
  return path;
}

std::string contents_of(const std::string& path) {
  std::ostringstream contents;
  contents << std::ifstream(path, std::ios::binary).rdbuf();
  return contents.str();
}

std::string existing(const std::string& path) {
  if (fs::exists(path)) return path;
  std::cout << "Skipped for want of " << path << std::endl;
  return "";
}

std::string outside_data(const std::string& name) {
  return existing(fs::path(AJEEB_SOURCE_DIR) / environment("AJEEB_TEST_DATA", "../shared/data") /
                  name);
}

std::string outside_program(const std::string& name) {
  const std::string folders = environment("PATH", "");
  for (const std::string_view folder : text::split(folders, ':')) {
    if (fs::exists(fs::path(folder) / name)) return fs::path(folder) / name;
  }
  return existing("/usr/games/" + name);
}

}  // namespace ajeeb::test
