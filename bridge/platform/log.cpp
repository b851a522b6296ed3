#include "bridge/platform/log.hpp"

#include <spdlog/async.h>
#include <spdlog/sinks/basic_file_sink.h>
#include <spdlog/sinks/rotating_file_sink.h>

#include <optional>

#include "bridge/platform/files.hpp"
#include "bridge/platform/native.hpp"
#include "bridge/platform/standard_streams.hpp"
#include "engine/text/words.hpp"

namespace ajeeb::log {
namespace {

/// Some GUIs never read their engine's standard error, so writing to it must not block.
std::optional<platform::BackgroundWriter> standard_error;
std::function<void(std::string_view)> diverted;

std::shared_ptr<spdlog::details::thread_pool> file_thread;
std::shared_ptr<spdlog::async_logger> file_logger;

/// Windows cannot rename a file that another bridge has open, and spdlog would then empty it. So on
/// Windows the log is rotated only at start-up, and only if that is possible.
spdlog::sink_ptr file_sink(const std::filesystem::path& file) {
  constexpr std::size_t largest_file = std::size_t{2} << 20;
  constexpr std::size_t older_files = 2;
  if (!platform::native::is_windows)
    return std::make_shared<spdlog::sinks::rotating_file_sink_mt>(file.string(), largest_file,
                                                                  older_files);
  if (std::error_code ignored; std::filesystem::file_size(file, ignored) > largest_file)
    std::filesystem::rename(file, std::filesystem::path(file).replace_extension(".1.log"), ignored);
  return std::make_shared<spdlog::sinks::basic_file_sink_mt>(file.string());
}

/// No line is ever dropped, so logging waits if the disk falls a whole queue behind.
void open_log_file(const std::filesystem::path& file) {
  constexpr std::size_t queued_lines = 2048;
  platform::make_private_folder(file.parent_path());
  file_thread = std::make_shared<spdlog::details::thread_pool>(queued_lines, 1);
  file_logger = std::make_shared<spdlog::async_logger>("bridge", file_sink(file), file_thread);
  file_logger->set_pattern("%Y-%m-%d %T.%e [%P] %l: %v");
  file_logger->set_level(spdlog::level::debug);
  file_logger->flush_on(spdlog::level::debug);
  file_logger->set_error_handler([](const std::string&) {});  // A full disk must not stop a game.
}

void write_to_file(spdlog::level::level_enum level, std::string_view message) {
  if (file_logger) file_logger->log(level, spdlog::string_view_t(text::one_line(message)));
}

}  // namespace

Session::Session(const std::filesystem::path& file) {
  standard_error.emplace(platform::BackgroundWriter::standard_error);
  try {
    open_log_file(file);
  } catch (const std::exception& failure) {
    error(std::string("there will be no log file: ") + failure.what());
  }
}

Session::~Session() {
  file_logger.reset();
  file_thread.reset();  // Waits until every queued line is written.
  standard_error.reset();
}

Diversion::Diversion(std::function<void(std::string_view)> show) { diverted = std::move(show); }

Diversion::~Diversion() { diverted = nullptr; }

void detail(std::string_view message) { write_to_file(spdlog::level::debug, message); }

void echo(std::string_view message) {
  if (!standard_error) return;
  const std::string line = text::one_line(message);
  diverted ? diverted(line) : standard_error->write("ajeeb-bridge: " + line + '\n');
}

void info(std::string_view message) {
  echo(message);
  write_to_file(spdlog::level::info, message);
}

void error(std::string_view message) {
  echo(message);
  write_to_file(spdlog::level::err, message);
}

}  // namespace ajeeb::log
