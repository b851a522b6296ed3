#pragma once

#include <deque>
#include <vector>

#include "bridge/platform/channel.hpp"
#include "bridge/platform/scheduler.hpp"

namespace ajeeb::minecraft {

/// A connection to a Minecraft server, which matches each reply to its request.
///
/// The server answers a setter only if it fails, and a reply does not name its request. So requests
/// are sent in batches, one at a time, and each batch ends with a query that has a unique reply.
class Connection {
 public:
  /// Receives the replies that were not `Fail`.
  using OnReplies = std::function<void(const std::vector<std::string>&)>;

  /// Every callback may destroy the connection.
  Connection(platform::Scheduler& scheduler, const platform::Opener& open,
             std::function<void(const std::string& cause)> on_end);

  void ask(const std::vector<std::string>& requests, OnReplies on_replies = {});
  /// Sends idempotent requests. If one fails, its batch is sent again, up to three times in all.
  void send_with_retries(const std::vector<std::string>& requests);
  /// Whether a batch has failed on every try since the last call.
  bool take_refusal() { return std::exchange(refused_, false); }

 private:
  struct Batch {
    std::string lines;
    int tries_left = 1;
    bool is_retried = tries_left > 1;
    OnReplies on_replies;
  };

  void queue(const std::vector<std::string>& requests, int tries, OnReplies on_replies);
  void send_first();
  void on_line(const std::string& line);
  void end(const std::string& cause);

  std::function<void(const std::string&)> on_end_;
  platform::Timer timeout_;
  std::deque<Batch> batches_;  ///< The first has been sent and awaits its replies.
  std::vector<std::string> replies_;
  bool failed_ = false;
  bool refused_ = false;
  std::unique_ptr<platform::Channel> channel_;
};

}  // namespace ajeeb::minecraft
