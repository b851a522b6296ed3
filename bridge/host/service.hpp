#pragma once

#include "bridge/host/messages.hpp"

namespace ajeeb::host {

/// What answers on a state folder's socket: the table, or `calibrate` while that has the arm.
class Service {
 public:
  virtual ~Service() = default;

  [[nodiscard]] virtual Welcome welcome() const = 0;
  [[nodiscard]] virtual Status status() const = 0;
  /// Returns the answer. Throws InputError to refuse.
  virtual std::string handle(table::Table::Visitor visitor, const Request& request) = 0;
};

}  // namespace ajeeb::host
