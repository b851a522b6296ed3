#pragma once

#include <string>

namespace ajeeb::arm {

/// What the arm needs from the program around it.
class Observer {
 public:
  virtual ~Observer() = default;

  /// Something that the person should read.
  virtual void tell(const std::string& message) = 0;
  /// The arm's state or its BoardRecord may have changed.
  virtual void on_change() = 0;
  /// The BoardRecord must be safe before the arm moves. Throws std::runtime_error.
  virtual void save() = 0;
};

}  // namespace ajeeb::arm
