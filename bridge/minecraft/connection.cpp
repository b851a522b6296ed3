#include "bridge/minecraft/connection.hpp"

#include "bridge/minecraft/protocol.hpp"
#include "engine/text/words.hpp"

namespace ajeeb::minecraft {
namespace {

/// Marks the end of a batch. It is the only request that is answered with two numbers.
constexpr std::string_view fence = "world.getBlockWithData(0,0,0)\n";
/// A batch and its fence fit in one TCP segment, because some servers lose a line that is split.
constexpr std::size_t largest_batch = 1300;
constexpr std::size_t most_replies = 100;
constexpr std::chrono::seconds longest_silence{20};
constexpr std::chrono::seconds longest_silence_after_failure{5};

}  // namespace

Connection::Connection(platform::Scheduler& scheduler, const platform::Opener& open,
                       std::function<void(const std::string&)> on_end)
    : on_end_(std::move(on_end)),
      timeout_(scheduler),
      channel_(open({[this](const std::string& line) { on_line(line); },
                     [this](const std::string& cause) { end(cause); }})) {}

void Connection::ask(const std::vector<std::string>& requests, OnReplies on_replies) {
  queue(requests, 1, std::move(on_replies));
}

void Connection::send_with_retries(const std::vector<std::string>& requests) {
  if (!requests.empty()) queue(requests, 3, {});
}

void Connection::queue(const std::vector<std::string>& requests, int tries, OnReplies on_replies) {
  batches_.push_back({"", tries});
  for (const std::string& request : requests) {
    if (batches_.back().lines.size() + request.size() > largest_batch)
      batches_.push_back({"", tries});
    batches_.back().lines += request + '\n';
  }
  batches_.back().on_replies = std::move(on_replies);
  if (!timeout_.running()) send_first();
}

void Connection::send_first() {
  failed_ = false;
  channel_->write(batches_.front().lines + std::string(fence));
  timeout_.start(longest_silence, [this] { end("it does not answer"); });
}

void Connection::on_line(const std::string& line) {
  if (batches_.empty()) return;
  if (text::lower(line).starts_with("fail")) {
    failed_ = true;
    // If the fence itself failed, no further reply will come.
    return timeout_.start(longest_silence_after_failure,
                          [this] { end("it stopped answering after it refused a request"); });
  }
  if (parse_numbers(line, 2).empty()) {
    if (replies_.size() < most_replies) replies_.push_back(line);
    return;
  }

  const std::vector<std::string> replies = std::exchange(replies_, {});
  if (failed_ && --batches_.front().tries_left > 0) return send_first();
  refused_ = refused_ || (failed_ && batches_.front().is_retried);
  const OnReplies on_replies = std::move(batches_.front().on_replies);
  batches_.pop_front();
  timeout_.cancel();
  if (!batches_.empty()) send_first();
  if (on_replies) on_replies(replies);
}

void Connection::end(const std::string& cause) {
  std::exchange(on_end_, [](const std::string&) {})(cause);
}

}  // namespace ajeeb::minecraft
