#pragma once

#include <deque>

#include "bridge/host/messages.hpp"
#include "bridge/host/state_folder.hpp"
#include "bridge/platform/channel.hpp"
#include "bridge/platform/event_loop.hpp"

namespace ajeeb::host {

class Host;

/// A connection to the host, over the control socket. The host may be in this same process.
/// Every command uses a client, so all of them behave the same with and without a daemon.
class Client {
 public:
  struct Listener {
    std::function<void(const Remark&)> on_remark = [](const Remark&) {};
    /// The connection has ended. Requests that were under way get no reply.
    std::function<void()> on_lost = [] {};
    std::function<void()> on_welcome = [] {};
    /// There is a new scene. `before` is the previous one, which is empty the first time.
    std::function<void(const session::Scene& before)> on_scene = [](const session::Scene&) {};
    std::function<void()> on_status = [] {};
    std::function<void()> on_arm_finished = [] {};
  };
  using OnReply = std::function<void(const Reply&)>;

  Client(platform::EventLoop& loop, StateFolder folder, Listener listener);
  ~Client();

  /// Connects, if a host is listening.
  bool try_connect();
  /// Connects, and first starts a host if there is none. Returns false while another host is
  /// starting or ending. Throws std::runtime_error.
  bool try_connect_or_host(const Settings& settings);
  /// Connects as an additional client of a process that already has one. Throws std::runtime_error.
  void connect_alongside();
  void send(
      const Request& request, OnReply on_reply = [](const Reply&) {});

  // These run the event loop, and throw std::runtime_error if the host is lost or silent.

  /// Connects, starting a host if necessary, and waits for its welcome.
  void join(const Settings& settings);

  /// Sends a request and waits for the reply. Throws InputError if it is refused.
  Reply ask(const Request& request);
  /// Waits until the status meets `condition`. A `Watch` request must have been sent.
  void await(const std::function<bool(const Status&)>& condition);

  [[nodiscard]] bool connected() const { return channel_ != nullptr; }
  /// Null unless this client has started the host.
  [[nodiscard]] Host* host();
  // These return the latest that the host has sent.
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
  void take(session::Scene scene);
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
  bool echoes_ = true;   ///< Only one client in each process prints remarks to standard error.
  Welcome welcome_;
  Status status_;
  session::Scene scene_;
  std::string loss_;
};

}  // namespace ajeeb::host
