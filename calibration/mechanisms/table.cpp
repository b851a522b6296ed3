#include "calibration/mechanisms/table.hpp"

#include <string>

#include "engine/text/errors.hpp"
#include "engine/text/words.hpp"

namespace ajeeb::calibration {

const Mechanism& default_mechanism() { return polar_mechanism(); }

const std::vector<Profile>& profiles() {
  static const std::vector<Profile> all = [] {
    std::vector<Profile> gathered;
    for (const auto row : mechanism_table) {
      for (const Profile& profile : row().profiles()) gathered.push_back(profile);
    }
    return gathered;
  }();
  return all;
}

const Profile& find_profile(std::string_view name) {
  std::vector<std::string> names;
  for (const Profile& profile : profiles()) {
    if (text::same_ignoring_case(text::trim(name), profile.name)) return profile;
    names.emplace_back(profile.name);
  }
  throw InputError(text::quote(name) + " is not a known robot. Choose one of " +
                   text::join(names, ", "));
}

}  // namespace ajeeb::calibration
