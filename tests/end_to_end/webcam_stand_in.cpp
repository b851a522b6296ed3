// For LD_PRELOAD: a USB webcam at /dev/video63, as OpenCV's V4L2 backend (cap_v4l.cpp) meets one.
// It is slow to open, it fills only the buffers that are queued and drops the other frames, and its
// exposure and white balance take two seconds to settle.
//
// AJEEB_WEBCAM names a folder of pictures, each 640 by 480 pixels of raw BGR, and each named for
// the frame at which it comes into view. An empty file unplugs the camera. If there is no picture
// "0", no frame ever comes. AJEEB_WEBCAM_GAIN is the first frame's brightness, where 1 is right.

#include <fcntl.h>
#include <linux/videodev2.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <sys/timerfd.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cmath>
#include <cstdarg>
#include <cstdint>
#include <cstdlib>
#include <deque>
#include <filesystem>
#include <fstream>
#include <memory>
#include <random>
#include <string>
#include <vector>

namespace {

constexpr std::size_t width = 640;
constexpr std::size_t height = 480;
constexpr std::size_t frame_size = 2 * width * height;
constexpr int frame_rate = 30;
constexpr int frames_to_open = 75;
constexpr int frames_to_settle = 60;

class Webcam {
 public:
  explicit Webcam(std::filesystem::path folder) : folder_(std::move(folder)) {
    usleep(frames_to_open * (1'000'000 / frame_rate));
    std::minstd_rand random(1);
    std::normal_distribution<float> normal(0, 2);
    for (float& value : noise_) value = normal(random);
  }

  /// It becomes readable at each frame.
  [[nodiscard]] int descriptor() const { return timer_; }
  /// The file that the buffers are mapped from.
  [[nodiscard]] int buffer_file() const { return buffer_file_; }

  /// Returns the error number, or 0.
  int control(unsigned request, void* argument) {
    auto* const buffer = static_cast<v4l2_buffer*>(argument);
    switch (request) {
      case VIDIOC_QUERYCAP:
        static_cast<v4l2_capability*>(argument)->capabilities =
            V4L2_CAP_VIDEO_CAPTURE | V4L2_CAP_STREAMING;
        return 0;
      case VIDIOC_G_FMT:
      case VIDIOC_S_FMT:
        static_cast<v4l2_format*>(argument)->fmt.pix = {.width = width,
                                                        .height = height,
                                                        .pixelformat = V4L2_PIX_FMT_YUYV,
                                                        .field = V4L2_FIELD_NONE,
                                                        .bytesperline = 2 * width,
                                                        .sizeimage = frame_size};
        return 0;
      case VIDIOC_G_PARM:
      case VIDIOC_S_PARM:
        static_cast<v4l2_streamparm*>(argument)->parm.capture.timeperframe = {1, frame_rate};
        return 0;
      case VIDIOC_REQBUFS: {
        const unsigned count = static_cast<v4l2_requestbuffers*>(argument)->count;
        return ftruncate(buffer_file_, static_cast<off_t>(count * frame_size)) == 0 ? 0 : errno;
      }
      case VIDIOC_QUERYBUF: describe(*buffer, buffer->index); return 0;
      case VIDIOC_QBUF:
        capture();
        queued_.push_back(buffer->index);
        return 0;
      case VIDIOC_DQBUF: return dequeue(*buffer);
      case VIDIOC_STREAMON: start(); return 0;
      case VIDIOC_STREAMOFF: return 0;
      default: return ENOTTY;
    }
  }

 private:
  static void describe(v4l2_buffer& buffer, unsigned index) {
    buffer.index = index;
    buffer.length = buffer.bytesused = frame_size;
    buffer.m.offset = static_cast<unsigned>(index * frame_size);
  }

  void start() {
    if (!std::filesystem::exists(folder_ / "0")) return;
    show_next_scene();
    constexpr timespec period{0, 1'000'000'000 / frame_rate};
    const itimerspec schedule{period, period};
    timerfd_settime(timer_, 0, &schedule, nullptr);
  }

  int dequeue(v4l2_buffer& buffer) {
    capture();
    if (filled_.empty()) return unplugged_ ? ENODEV : EAGAIN;
    describe(buffer, filled_.front());
    filled_.pop_front();
    return 0;
  }

  // A busy machine may hold the reader up, and the players wait for that. They do not wait for a
  // reader that stays away for nearly as long as the camera took to open.
  void capture() {
    std::uint64_t due = 0;
    if (read(timer_, &due, sizeof due) != sizeof due) return;
    const bool players_wait = due < frames_to_open * 4 / 5;
    for (; due > 0; --due, ++frames_) {
      if (!queued_.empty() || !players_wait) show_next_scene();
      if (queued_.empty() || unplugged_) continue;
      const auto offset = static_cast<off_t>(queued_.front() * frame_size);
      if (pwrite(buffer_file_, expose().data(), frame_size, offset) < 0) std::abort();
      filled_.push_back(queued_.front());
      queued_.pop_front();
    }
  }

  void show_next_scene() {
    std::ifstream file(folder_ / std::to_string(scene_++), std::ios::binary);
    if (file && !file.read(picture_.data(), static_cast<std::streamsize>(picture_.size())))
      unplugged_ = true;
  }

  /// The picture as YUYV, with the coefficients of ITU-R BT.601.
  [[nodiscard]] std::vector<std::uint8_t> expose() const {
    std::vector<std::uint8_t> frame(frame_size);
    const float unsettled = std::max(1 - static_cast<float>(frames_) / frames_to_settle, 0.F);
    const float gain = std::pow(first_gain_, unsettled);
    const std::array gains = {gain * (1 - 0.4F * unsettled), gain, gain * (1 + 0.2F * unsettled)};
    for (std::size_t pixel = 0; pixel < width * height; ++pixel) {
      const auto level = [&](std::size_t channel) {
        const float lit = static_cast<std::uint8_t>(picture_[3 * pixel + channel]);
        const float noise = noise_[(3 * pixel + channel + 1009 * frames_) % noise_.size()];
        return std::clamp(lit * gains[channel] + noise, 0.F, 255.F);
      };
      const float blue = level(0);
      const float red = level(2);
      const float luma = 0.114F * blue + 0.587F * level(1) + 0.299F * red;
      const float chroma = pixel % 2 == 0 ? (blue - luma) / 1.772F : (red - luma) / 1.402F;
      frame[2 * pixel] = static_cast<std::uint8_t>(16 + luma * 219 / 255);
      frame[2 * pixel + 1] = static_cast<std::uint8_t>(128 + chroma * 224 / 255);
    }
    return frame;
  }

  static float first_gain() {
    const char* const given = std::getenv("AJEEB_WEBCAM_GAIN");
    return given == nullptr ? 1 : std::stof(given);
  }

  std::filesystem::path folder_;
  float first_gain_ = first_gain();
  int timer_ = timerfd_create(CLOCK_MONOTONIC, TFD_NONBLOCK | TFD_CLOEXEC);
  int buffer_file_ = memfd_create("webcam", MFD_CLOEXEC);
  std::vector<float> noise_ = std::vector<float>(1 << 16);
  std::vector<char> picture_ = std::vector<char>(3 * width * height);
  std::deque<unsigned> queued_;
  std::deque<unsigned> filled_;
  std::size_t frames_ = 0;
  std::size_t scene_ = 0;
  bool unplugged_ = false;
};

std::unique_ptr<Webcam> webcam;

bool is_webcam(int descriptor) { return webcam && webcam->descriptor() == descriptor; }

}  // namespace

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): glibc's names are reserved.

extern "C" int open(const char* path, int flags, ...) {
  const char* const folder = std::getenv("AJEEB_WEBCAM");
  if (folder != nullptr && std::string_view(path) == "/dev/video63") {
    webcam = std::make_unique<Webcam>(folder);
    return webcam->descriptor();
  }
  va_list arguments;
  va_start(arguments, flags);
  const bool creates = (flags & O_CREAT) != 0 || (flags & O_TMPFILE) == O_TMPFILE;
  const mode_t mode = creates ? va_arg(arguments, mode_t) : 0;
  va_end(arguments);
  return static_cast<int>(syscall(SYS_openat, AT_FDCWD, path, flags, mode));
}

extern "C" int ioctl(int descriptor, unsigned long request, ...) noexcept {
  va_list arguments;
  va_start(arguments, request);
  void* const argument = va_arg(arguments, void*);
  va_end(arguments);
  if (!is_webcam(descriptor))
    return static_cast<int>(syscall(SYS_ioctl, descriptor, request, argument));
  errno = webcam->control(static_cast<unsigned>(request), argument);
  return errno == 0 ? 0 : -1;
}

extern "C" void* mmap(void* address, std::size_t length, int protection, int flags, int descriptor,
                      off_t offset) noexcept {
  if (is_webcam(descriptor)) descriptor = webcam->buffer_file();
  return mmap64(address, length, protection, flags, descriptor, offset);
}

// NOLINTEND(readability-inconsistent-declaration-parameter-name)
