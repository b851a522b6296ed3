#include "bridge/sensor/port_tap.hpp"

#include "bridge/controllers/firmware/protocol.hpp"
#include "bridge/platform/lines.hpp"

namespace ajeeb::sensor {

class PortTap::ArmChannel final : public platform::Channel {
 public:
  ArmChannel(PortTap& owner, std::unique_ptr<Channel> port)
      : owner_(owner), port_(std::move(port)) {
    owner_.port_ = port_.get();
    owner_.heard_ = false;
  }
  ~ArmChannel() override { owner_.port_ = nullptr; }

  void write(std::string_view bytes) override { port_->write(bytes); }

 private:
  PortTap& owner_;
  std::unique_ptr<Channel> port_;
};

class PortTap::TapChannel final : public platform::Channel {
 public:
  TapChannel(PortTap& owner, platform::ByteReceiver receiver) : owner_(owner) {
    owner_.tap_ = std::move(receiver);
  }
  ~TapChannel() override { owner_.tap_.reset(); }

  void write(std::string_view bytes) override {
    if (owner_.port_ != nullptr && owner_.heard_) owner_.port_->write(bytes);
  }

 private:
  PortTap& owner_;
};

platform::ByteOpener PortTap::wrap(platform::ByteOpener open) {
  return [this, open = std::move(open)](const platform::ByteReceiver& arm) {
    const auto on_bytes =
        [this, arm, lines = std::make_shared<platform::LineSplitter>()](std::string_view bytes) {
          lines->feed(bytes, [this](const std::string& line) {
            heard_ = heard_ || !controllers::checked_body(line).empty();
          });
          if (tap_) platform::ByteReceiver(*tap_).on_bytes(bytes);
          arm.on_bytes(bytes);
        };
    return std::make_unique<ArmChannel>(*this, open({on_bytes, arm.on_end}));
  };
}

platform::ByteOpener PortTap::tap() {
  return [this](platform::ByteReceiver receiver) {
    return std::make_unique<TapChannel>(*this, std::move(receiver));
  };
}

}  // namespace ajeeb::sensor
