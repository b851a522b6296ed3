#include "bridge/platform/lines.hpp"

namespace ajeeb::platform {
namespace {

struct LineFraming {
  Receiver receiver;
  std::function<bool()> is_open;
  LineSplitter lines;

  void deliver(const std::string& line) const {
    if (is_open()) receiver.on_line(line);
  }
};

struct ChannelInLines final : Channel {
  void write(std::string_view bytes) override { transport->write(bytes); }
  [[nodiscard]] std::size_t backlog() const override { return transport->backlog(); }

  std::shared_ptr<void> alive = std::make_shared<int>();
  std::unique_ptr<Channel> transport;
};

}  // namespace

ByteReceiver in_lines(Receiver receiver, std::function<bool()> is_open) {
  const auto framing =
      std::make_shared<LineFraming>(LineFraming{std::move(receiver), std::move(is_open)});
  const auto deliver = [framing](const std::string& line) { framing->deliver(line); };
  return {[framing, deliver](std::string_view bytes) { framing->lines.feed(bytes, deliver); },
          [framing, deliver](const std::string& cause) {
            framing->lines.finish(deliver);
            if (framing->is_open()) framing->receiver.on_end(cause);
          }};
}

std::unique_ptr<Channel> open_in_lines(const ByteOpener& open, Receiver receiver) {
  auto channel = std::make_unique<ChannelInLines>();
  channel->transport = open(in_lines(
      std::move(receiver), [alive = std::weak_ptr(channel->alive)] { return !alive.expired(); }));
  return channel;
}

}  // namespace ajeeb::platform
