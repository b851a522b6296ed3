#pragma once

#include <functional>
#include <optional>
#include <string>

namespace ajeeb::robot {

/// What the arm needs from the program around it.
class Observer {
 public:
  virtual ~Observer() = default;

  /// Something that the person should read.
  virtual void tell(const std::string& message) = 0;
  /// The arm's state or its BoardRecord may have changed.
  virtual void on_change() = 0;
  /// Is given the cause of a failure, or else nothing.
  using OnSaved = std::function<void(const std::optional<std::string>& failure)>;
  /// The BoardRecord must be safe before the arm moves. `on_saved` may be called at once, or later.
  virtual void save(OnSaved on_saved) = 0;
};

}  // namespace ajeeb::robot
