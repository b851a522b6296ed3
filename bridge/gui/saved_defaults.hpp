#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

namespace ajeeb::gui {

/// Tells a person's choice of an option from a default that their GUI once saved. Cute Chess sends
/// both alike at every start, so a file keeps the defaults that the bridge has offered.
class SavedDefaults {
 public:
  /// `built_in` has each option's default where nothing has been stated.
  SavedDefaults(std::filesystem::path file, std::map<std::string, std::string> built_in)
      : file_(std::move(file)), built_in_(std::move(built_in)) {}

  /// A GUI has been told these defaults, by name, and may save them.
  void on_offered(const std::map<std::string, std::string>& defaults) const;
  /// From now on, a value that the GUI has not sent before is a choice.
  void on_play() { playing_ = true; }
  /// Notes a value that the GUI has sent, and returns whether it is only a saved default.
  bool is_resent(const std::string& name, const std::string& value);

 private:
  struct Sent {
    std::string value;
    bool resent = false;
  };

  [[nodiscard]] std::vector<std::string> read() const;
  [[nodiscard]] bool was_offered(const std::string& name, const std::string& value) const;

  std::filesystem::path file_;
  std::map<std::string, std::string> built_in_;
  std::map<std::string, Sent> last_sent_;
  bool playing_ = false;
};

}  // namespace ajeeb::gui
