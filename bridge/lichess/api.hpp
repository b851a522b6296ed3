#pragma once

#include <boost/json/value.hpp>
#include <deque>
#include <list>

#include "bridge/lichess/request.hpp"
#include "bridge/platform/http_client.hpp"
#include "bridge/platform/scheduler.hpp"

namespace ajeeb::lichess {

/// The result of a call.
struct Outcome {
  int status = 0;     ///< 0 if no complete reply came, so that the effect is unknown.
  std::string cause;  ///< Why it failed, in one line that is safe to show.

  [[nodiscard]] bool succeeded() const { return status >= 200 && status < 300; }
  /// Whether asking again would get the same answer.
  [[nodiscard]] bool is_refusal() const { return status >= 300 && status < 500 && status != 429; }
};

/// Makes calls to Lichess within its rate limits: one request at a time apart from the streams, and
/// nothing for a minute after a 429.
class Api {
 public:
  struct Listener {
    std::function<void()> on_open = [] {};
    /// Receives each line of a successful reply.
    std::function<void(const boost::json::value&)> on_message = [](const auto&) {};
    std::function<void(const Outcome&)> on_end = [](const Outcome&) {};
  };
  /// Destroying this handle cancels the call.
  using Call = std::shared_ptr<void>;

  Api(platform::Scheduler& scheduler, platform::Http http, Account account,
      std::function<void(const std::string&)> tell);

  /// A request or a stream with a `form` is a POST.
  [[nodiscard]] Call request(const std::string& path, std::optional<std::string> form,
                             Listener listener);
  [[nodiscard]] Call stream(const std::string& path, std::optional<std::string> form,
                            Listener listener);
  /// Sends a POST with no form, which the caller neither holds nor can cancel.
  void post(const std::string& path, std::function<void(const Outcome&)> on_end = {});

  [[nodiscard]] const Account& account() const { return account_; }
  /// Makes text from the server safe to show: one short line, without the token.
  [[nodiscard]] std::string sanitised(std::string_view text) const;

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
  /// The request in progress. It runs to its end even if its `Call` is destroyed.
  std::shared_ptr<Exchange> in_flight_;
  std::list<Call> posts_;
  platform::Timer rate_limit_;
};

/// Retries an action, and doubles the delay after each consecutive failure.
class Backoff {
 public:
  explicit Backoff(platform::Scheduler& scheduler) : timer_(scheduler) {}

  void retry(platform::Scheduler::Action action) {
    constexpr platform::Milliseconds longest{8000};
    timer_.start(std::exchange(delay_, std::min(2 * delay_, longest)), std::move(action));
  }
  void note_success() { delay_ = first_delay; }
  void cancel() { timer_.cancel(); }
  [[nodiscard]] bool is_waiting() const { return timer_.running(); }

 private:
  static constexpr platform::Milliseconds first_delay{500};

  platform::Timer timer_;
  platform::Milliseconds delay_ = first_delay;
};

}  // namespace ajeeb::lichess
