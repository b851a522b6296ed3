#include "bridge/lichess/api.hpp"

#include <fmt/core.h>

#include <boost/json.hpp>

#include "engine/text/encoding.hpp"
#include "engine/text/words.hpp"

namespace ajeeb::lichess {
namespace {

/// The server sends an empty line on the stream of events every 7 seconds.
constexpr std::chrono::seconds longest_silence{20};
/// Lichess promises no such period for a seek or a challenge, and a timeout would withdraw it.
constexpr std::chrono::seconds longest_silence_of_offer{120};
constexpr int usual_seconds_after_429 = 60;

}  // namespace

struct Api::Exchange {
  Exchange(platform::Scheduler& scheduler, platform::HttpCall its_call, bool streams,
           Listener its_listener)
      : call(std::move(its_call)),
        is_stream(streams),
        listener(std::move(its_listener)),
        silence(scheduler) {}

  platform::HttpCall call;
  bool is_stream;
  Listener listener;
  platform::Timer silence;
  bool is_wanted = true;
  std::shared_ptr<void> transfer;
  Outcome outcome;
  int retry_after = 0;
};

Api::Api(platform::Scheduler& scheduler, platform::Http http, Account account,
         std::function<void(const std::string&)> tell)
    : scheduler_(scheduler),
      http_(std::move(http)),
      account_(std::move(account)),
      tell_(std::move(tell)),
      rate_limit_(scheduler) {}

Api::Call Api::request(const std::string& path, std::optional<std::string> form,
                       Listener listener) {
  return add(false, path, std::move(form), std::move(listener));
}

Api::Call Api::stream(const std::string& path, std::optional<std::string> form, Listener listener) {
  return add(true, path, std::move(form), std::move(listener));
}

void Api::post(const std::string& path, std::function<void(const Outcome&)> on_end) {
  const auto call = posts_.emplace(posts_.end());
  *call = request(path, "",
                  {.on_end = [this, call, on_end = std::move(on_end)](const Outcome& outcome) {
                    posts_.erase(call);
                    if (on_end) on_end(outcome);
                  }});
}

Api::Call Api::add(bool is_stream, const std::string& path, std::optional<std::string> form,
                   Listener listener) {
  const auto exchange = std::make_shared<Exchange>(
      scheduler_, platform::HttpCall{account_.url + path, account_.token, std::move(form)},
      is_stream, std::move(listener));
  waiting_.push_back(exchange);
  begin_waiting_calls();
  return {exchange.get(), [exchange](void*) { exchange->is_wanted = false; }};
}

void Api::begin_waiting_calls() {
  if (rate_limit_.running()) return;
  std::erase_if(waiting_, [this](const std::weak_ptr<Exchange>& waiting) {
    const std::shared_ptr<Exchange> exchange = waiting.lock();
    if (!exchange || !exchange->is_wanted) return true;
    if (in_flight_ && !exchange->is_stream) return false;
    begin(exchange);
    return true;
  });
}

void Api::begin(const std::shared_ptr<Exchange>& exchange) {
  if (!exchange->is_stream) in_flight_ = exchange;
  const std::weak_ptr weak = exchange;
  exchange->transfer =
      http_(exchange->call,
            {[weak](int status, int retry_after) {
               const std::shared_ptr held(weak);
               held->outcome.status = status;
               held->retry_after = retry_after;
               if (held->outcome.succeeded() && held->is_wanted) held->listener.on_open();
             },
             [this, weak](const std::string& line) {
               const std::shared_ptr held(weak);
               watch(held);
               on_line(*held, line);
             },
             [this, weak](const std::string& failure) { finish(std::shared_ptr(weak), failure); }});
  watch(exchange);
}

void Api::watch(const std::shared_ptr<Exchange>& exchange) {
  const bool is_offer = exchange->is_stream && exchange->call.form;
  exchange->silence.start(is_offer ? longest_silence_of_offer : longest_silence,
                          [this, weak = std::weak_ptr(exchange)] {
                            finish(std::shared_ptr(weak), "the server does not answer");
                          });
}

void Api::on_line(Exchange& exchange, const std::string& line) const {
  boost::json::error_code error;
  const boost::json::value message = boost::json::parse(line, error);
  if (!message.is_object() || !exchange.is_wanted) return;
  if (exchange.outcome.succeeded()) return exchange.listener.on_message(message);
  if (const boost::json::value* const cause = message.get_object().if_contains("error"))
    exchange.outcome.cause =
        sanitised(cause->is_string() ? std::string(cause->get_string()) : serialize(*cause));
}

void Api::finish(const std::shared_ptr<Exchange>& exchange, const std::string& failure) {
  exchange->transfer.reset();
  exchange->silence.cancel();
  if (in_flight_ == exchange) in_flight_.reset();
  Outcome outcome = exchange->outcome;
  if (outcome.cause.ends_with('.')) outcome.cause.pop_back();
  if (!failure.empty() && outcome.status < 300) outcome = {0, failure};
  if (outcome.cause.empty() && !outcome.succeeded())
    outcome.cause = fmt::format("the server answered with HTTP status {}", outcome.status);
  if (outcome.status == 429 && !rate_limit_.running()) {
    const int seconds = exchange->retry_after > 0 ? exchange->retry_after : usual_seconds_after_429;
    rate_limit_.start(std::chrono::seconds(seconds), [this] { begin_waiting_calls(); });
    tell_(fmt::format("Lichess has received too many requests. Ajeeb will wait for {} seconds.",
                      seconds));
  }
  if (exchange->is_wanted) exchange->listener.on_end(outcome);
  begin_waiting_calls();
}

std::string Api::sanitised(std::string_view text) const {
  constexpr std::size_t longest = 200;
  std::string line(text);
  for (std::size_t at = 0; (at = line.find(account_.token, at)) != std::string::npos; ++at)
    line.replace(at, account_.token.size(), "*");
  return text::to_utf8(text::one_line(text::cut(line, longest)));
}

}  // namespace ajeeb::lichess
