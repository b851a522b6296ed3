// A lesson as the page sees it; web/page/types.js has the members of the JSON.
#pragma once

#include "bridge/host/teacher.hpp"

namespace ajeeb::host {

/// Which robots and ports a lesson can begin with, at a table that has that `arm`.
class LessonOffer {
 public:
  LessonOffer(std::filesystem::path state_folder, ArmSettings arm, std::vector<std::string> ports);

  [[nodiscard]] std::string to_json() const;

  // Each throws InputError for what is not on offer.
  void require_port(const std::string& port) const;
  [[nodiscard]] ArmSettings arm_for(const BeginLesson& request) const;
  [[nodiscard]] calibration::Draft draft_for(const BeginLesson& request) const;

 private:
  [[nodiscard]] ArmSettings arm_on(const std::string& port) const;

  std::filesystem::path state_folder_;
  ArmSettings arm_;
  std::vector<std::string> ports_;
};

[[nodiscard]] std::string lesson_to_json(Teacher& teacher);

}  // namespace ajeeb::host
