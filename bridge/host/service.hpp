#pragma once

#include "bridge/host/messages.hpp"

namespace ajeeb::host {

/// What answers on a state folder's socket: the table, or `calibrate` while that has the arm.
class Service {
 public:
  virtual ~Service() = default;

  [[nodiscard]] virtual Welcome welcome() const = 0;
  [[nodiscard]] virtual Status status() const = 0;
  /// The same pointer until it changes. Null if there is no game to play.
  [[nodiscard]] virtual std::shared_ptr<const session::Scene> scene() const { return nullptr; }
  /// Returns the answer. Throws InputError to refuse.
  virtual std::string handle(games::ClientId client_id, const Request& request) = 0;

  struct Failure {
    std::string text;
    std::optional<robot::Notice> notice;  ///< As in `Reply::refusal`.
  };
  /// After `handle`: calls `reply` once the answer can be relied on, or with what is wrong with it.
  using OnSettled = std::function<void(const std::optional<Failure>& failure)>;
  virtual void settle(const Request& /*request*/, const OnSettled& reply) { reply(std::nullopt); }

  /// The firmware has confirmed a stop.
  virtual void confirm_stop() = 0;
};

}  // namespace ajeeb::host
