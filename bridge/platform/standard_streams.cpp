#include "bridge/platform/standard_streams.hpp"

#include <array>
#include <condition_variable>
#include <mutex>
#include <thread>

#include "bridge/platform/lines.hpp"
#include "bridge/platform/native.hpp"

namespace ajeeb::platform {

BackgroundReader::BackgroundReader(EventLoop& loop, int descriptor, Receiver receiver, Unit unit,
                                   Preview preview)
    : job_(loop, [shared = std::make_shared<Receiver>(std::move(receiver)), descriptor, unit,
                  preview = std::move(preview)](const Post& post) {
        const auto pass_on = [&](const std::string& line) {
          if (preview) preview(line);
          post([shared, line] { shared->on_line(line); });
        };
        LineSplitter lines;
        std::array<char, 4096> block{};
        while (const std::size_t count = native::read_some(descriptor, block)) {
          const std::string bytes(block.data(), count);
          unit == Unit::lines ? lines.feed(bytes, pass_on) : pass_on(bytes);
        }
        lines.finish(pass_on);
        post([shared] { shared->on_end("end of input"); });
      }) {}

// Its thread is detached, because nothing portable wakes one from a blocked write.
struct BackgroundWriter::Shared {
  int descriptor = 0;
  std::mutex mutex;
  std::condition_variable changed;
  std::string queued;
  bool closing = false;
  bool finished = false;

  [[nodiscard]] bool write_all(std::string_view bytes) const {
    while (!bytes.empty()) {
      const std::size_t count = native::write_some(descriptor, bytes);
      if (count == 0) return false;
      bytes.remove_prefix(count);
    }
    return true;
  }

  void run() {
    std::unique_lock lock(mutex);
    while (!finished) {
      changed.wait(lock, [&] { return closing || !queued.empty(); });
      const std::string bytes = std::exchange(queued, {});
      lock.unlock();
      const bool written = write_all(bytes);
      lock.lock();
      finished = !written || (closing && queued.empty());
    }
    changed.notify_all();
  }
};

BackgroundWriter::BackgroundWriter(int descriptor) : shared_(std::make_shared<Shared>()) {
  shared_->descriptor = descriptor;
  std::thread([shared = shared_] { shared->run(); }).detach();
}

BackgroundWriter::~BackgroundWriter() {
  constexpr Milliseconds patience{1000};
  std::unique_lock lock(shared_->mutex);
  shared_->closing = true;
  shared_->changed.notify_all();
  shared_->changed.wait_for(lock, patience, [&] { return shared_->finished; });
}

void BackgroundWriter::write(std::string_view bytes) {
  constexpr std::size_t most_queued = std::size_t{16} << 20;
  const std::lock_guard lock(shared_->mutex);
  if (shared_->queued.size() < most_queued) shared_->queued += bytes;
  shared_->changed.notify_all();
}

bool BackgroundWriter::abandoned() const {
  const std::lock_guard lock(shared_->mutex);
  return shared_->finished || native::reader_has_gone(shared_->descriptor);
}

}  // namespace ajeeb::platform
