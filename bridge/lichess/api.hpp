#pragma once

#include <boost/json/object.hpp>
#include <deque>

#include "bridge/lichess/request.hpp"
#include "bridge/platform/http.hpp"
#include "bridge/platform/scheduler.hpp"

namespace ajeeb::lichess {

/// How a call went.
struct Outcome {
  int status = 0;     ///< 0 if no whole reply came, so that nobody knows what was done.
  std::string cause;  ///< Of a failure, in one line that is safe to show.

  [[nodiscard]] bool succeeded() const { return status >= 200 && status < 300; }
  /// Whether asking again would get the same answer.
  [[nodiscard]] bool is_refusal() const { return status >= 300 && status < 500 && status != 429; }
};

/// Calls to the server, within its rate limits: one request at a time beside the streams, and
/// nothing for a minute after a 429.
class Api {
 public:
  struct Listener {
    std::function<void()> on_open = [] {};
    /// Each line of a successful reply.
    std::function<void(const boost::json::object&)> on_message = [](const auto&) {};
    std::function<void(const Outcome&)> on_end = [](const Outcome&) {};
  };
  /// A call goes on while this is held.
  using Call = std::shared_ptr<void>;

  Api(platform::Scheduler& scheduler, platform::Http http, Account account,
      std::function<void(const std::string&)> tell);

  /// With a `form`, each is a POST.
  [[nodiscard]] Call request(const std::string& path, std::optional<std::string> form,
                             Listener listener);
  [[nodiscard]] Call stream(const std::string& path, std::optional<std::string> form,
                            Listener listener);

  [[nodiscard]] const Account& account() const { return account_; }
  /// The server's text as it may be shown: one short line, without the token.
  [[nodiscard]] std::string shown(std::string_view text) const;

 private:
  struct Exchange;

  Call add(bool is_stream, const std::string& path, std::optional<std::string> form,
           Listener listener);
  void begin_waiting_calls();
  void begin(const std::shared_ptr<Exchange>& exchange);
  void on_line(Exchange& exchange, const std::string& line) const;
  void finish(const std::shared_ptr<Exchange>& exchange, const std::string& failure);
  void watch(const std::shared_ptr<Exchange>& exchange);

  platform::Scheduler& scheduler_;
  platform::Http http_;
  Account account_;
  std::function<void(const std::string&)> tell_;
  std::deque<std::weak_ptr<Exchange>> waiting_;
  std::shared_ptr<Exchange>
      in_flight_;  ///< The one request. It runs to its end, even if let go of.
  platform::Timer rate_limit_;
};

/// Waits longer after each failure in a row.
class Backoff {
 public:
  explicit Backoff(platform::Scheduler& scheduler) : timer_(scheduler) {}

  void retry(platform::Scheduler::Action action) {
    constexpr platform::Milliseconds longest{8000};
    timer_.start(std::exchange(delay_, std::min(2 * delay_, longest)), std::move(action));
  }
  void note_success() { delay_ = first_delay; }
  void cancel() { timer_.cancel(); }

 private:
  static constexpr platform::Milliseconds first_delay{500};

  platform::Timer timer_;
  platform::Milliseconds delay_ = first_delay;
};

}  // namespace ajeeb::lichess
