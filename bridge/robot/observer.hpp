#pragma once

#include <functional>
#include <optional>
#include <string>

#include "bridge/robot/wording.hpp"

namespace ajeeb::robot {

/// What the arm needs from the program around it.
class Observer {
 public:
  virtual ~Observer() = default;

  /// Something that the person may like to know, and need not answer.
  virtual void tell(const std::string& message) = 0;
  /// These have begun to hold. The status has them for as long as they do.
  virtual void notify(const std::vector<Notice>& notices) { tell(to_text(notices)); }
  /// The arm has come to rest after working, and the board may be touched.
  virtual void on_finished() {}
  /// The arm's state or its BoardRecord may have changed.
  virtual void on_change() = 0;
  /// Is given the cause of a failure, or else nothing.
  using OnSaved = std::function<void(const std::optional<std::string>& failure)>;
  /// The BoardRecord must be safe before the arm moves. `on_saved` may be called at once, or later.
  virtual void save(OnSaved on_saved) = 0;
};

}  // namespace ajeeb::robot
