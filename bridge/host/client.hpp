#pragma once

#include <deque>

#include "bridge/host/messages.hpp"
#include "bridge/host/state_folder.hpp"
#include "bridge/platform/channel.hpp"
#include "bridge/platform/event_loop.hpp"

namespace ajeeb::host {

class Host;

/// A process's way to the table: over the socket of whichever process hosts it, which may be this
/// one. Every command uses it, so all behave the same with and without a daemon.
class Client {
 public:
  struct Listener {
    std::function<void(const Remark&)> on_remark = [](const Remark&) {};
    /// The connection has ended. Requests that were under way get no reply.
    std::function<void()> on_lost = [] {};
    std::function<void()> on_welcome = [] {};
    /// Comes with the scene before it, which is empty the first time.
    std::function<void(const session::Scene& before)> on_scene = [](const session::Scene&) {};
    std::function<void()> on_status = [] {};
    std::function<void()> on_arm_finished = [] {};
  };
  using OnReply = std::function<void(const Reply&)>;

  Client(platform::EventLoop& loop, StateFolder folder, Listener listener);
  ~Client();

  /// Connects, if a host is listening.
  bool try_connect();
  /// The same, or else becomes the host. False while another is starting or ending. Throws
  /// std::runtime_error.
  bool try_connect_or_host(const Settings& settings);
  /// Connects beside this process's first client. Throws std::runtime_error.
  void connect_alongside();
  void send(
      const Request& request, OnReply on_reply = [](const Reply&) {});

  // These run the event loop, and throw std::runtime_error if the host is lost or silent.

  /// Connects or hosts, and waits for the welcome.
  void join(const Settings& settings);

  /// Also throws if the request is refused.
  Reply ask(const Request& request);
  /// After `watch`: waits for the status to meet `condition`.
  void await(const std::function<bool(const Status&)>& condition);

  [[nodiscard]] bool connected() const { return channel_ != nullptr; }
  /// Null unless this process hosts.
  [[nodiscard]] Host* host();
  /// The latest of each.
  [[nodiscard]] const Welcome& welcome() const { return welcome_; }
  [[nodiscard]] const Status& status() const { return status_; }
  [[nodiscard]] const session::Scene& scene() const { return scene_; }
  /// Why the connection ended.
  [[nodiscard]] const std::string& loss() const { return loss_; }
  [[nodiscard]] bool has_replies_due() const { return !replies_due_.empty(); }

 private:
  void on_line(const std::string& line);
  void take(const Welcome& welcome);
  void take(const Reply& reply);
  void take(const Remark& remark);
  void take(ArmFinished /*event*/) const { listener_.on_arm_finished(); }
  void take(const Saving& /*saving*/) { saving_ = true; }
  void take(const Status& status);
  void take(const session::Scene& scene) { listener_.on_scene(std::exchange(scene_, scene)); }
  void lose(const std::string& cause);
  void await_answer(const std::function<bool()>& answered);

  platform::EventLoop& loop_;
  StateFolder folder_;
  Listener listener_;
  struct Hosting;
  std::unique_ptr<Hosting> hosting_;
  std::unique_ptr<platform::Channel> channel_;
  std::deque<OnReply> replies_due_;
  bool welcomed_ = false;
  bool saving_ = false;  ///< The host has said that a reply waits for its disk.
  bool echoes_ = true;   ///< One client to a process passes remarks on to standard error.
  Welcome welcome_;
  Status status_;
  session::Scene scene_;
  std::string loss_;
};

}  // namespace ajeeb::host
