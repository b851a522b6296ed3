#pragma once

#include <deque>
#include <vector>

#include "bridge/platform/channel.hpp"
#include "bridge/platform/scheduler.hpp"

namespace ajeeb::minecraft {

/// One connection, in which replies are never taken for one another.
///
/// A setter is answered only if it fails, and a reply does not name its request. So requests go in
/// batches, one at a time, each closed by a query whose reply is like no other's.
class Connection {
 public:
  /// Is given the replies that were not `Fail`.
  using OnReplies = std::function<void(const std::vector<std::string>&)>;

  /// Every callback may destroy the connection.
  Connection(platform::Scheduler& scheduler, const platform::Opener& open,
             std::function<void(const std::string& cause)> on_end);

  void ask(const std::vector<std::string>& requests, OnReplies on_replies = {});
  /// For requests that do no harm twice: if one fails, its batch is sent again, a few times.
  void insist(const std::vector<std::string>& requests);
  /// Whether any has failed every time, since this was last asked.
  bool take_refusal() { return std::exchange(refused_, false); }

 private:
  struct Batch {
    std::string lines;
    int tries_left = 1;
    bool insisting = tries_left > 1;
    OnReplies on_replies;
  };

  void queue(const std::vector<std::string>& requests, int tries, OnReplies on_replies);
  void send_first();
  void on_line(const std::string& line);
  void end(const std::string& cause);

  std::function<void(const std::string&)> on_end_;
  platform::Timer patience_;
  std::deque<Batch> batches_;  ///< The first is under way.
  std::vector<std::string> replies_;
  bool failed_ = false;
  bool refused_ = false;
  std::unique_ptr<platform::Channel> channel_;
};

}  // namespace ajeeb::minecraft
