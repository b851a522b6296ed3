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

  /// Reports something to the person that needs no answer.
  virtual void tell(const std::string& message) = 0;
  /// Reports new notices. They also stay in the status for as long as they apply.
  virtual void notify(const std::vector<Notice>& notices) { tell(to_text(notices)); }
  /// The arm has come to rest after working, and the board may be touched.
  virtual void on_finished() {}
  /// The arm's state or its BoardRecord may have changed.
  virtual void on_change() = 0;
  /// Receives the cause of a failure, or nothing on success.
  using OnSaved = std::function<void(const std::optional<std::string>& failure)>;
  /// Saves the BoardRecord, which must be on disk before the arm moves. `on_saved` may be called at
  /// once, or later.
  virtual void save(OnSaved on_saved) = 0;
};

}  // namespace ajeeb::robot
