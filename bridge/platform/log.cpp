#include "bridge/platform/log.hpp"

#include <spdlog/details/null_mutex.h>
#include <spdlog/logger.h>
#include <spdlog/sinks/base_sink.h>
#include <spdlog/sinks/basic_file_sink.h>
#include <spdlog/sinks/rotating_file_sink.h>

#include "bridge/platform/files.hpp"
#include "bridge/platform/native.hpp"
#include "bridge/platform/standard_streams.hpp"
#include "engine/text/words.hpp"

namespace ajeeb::log {
namespace {

constexpr std::size_t largest_file = std::size_t{2} << 20;
constexpr std::size_t older_files = 2;

std::function<void(std::string_view)> diverted;

/// Some GUIs never read their engine's standard error, so writing to it must not block.
class StandardErrorSink final : public spdlog::sinks::base_sink<spdlog::details::null_mutex> {
  void sink_it_(const spdlog::details::log_msg& message) override {
    if (diverted) return diverted({message.payload.data(), message.payload.size()});
    spdlog::memory_buf_t line;
    formatter_->format(message, line);
    writer_.write({line.data(), line.size()});
  }
  void flush_() override {}

  platform::BackgroundWriter writer_{platform::BackgroundWriter::standard_error};
};

/// Windows does not rename a file that another bridge has open, and spdlog would then empty it. So
/// there it is set aside only at the start, if it can be.
spdlog::sink_ptr file_sink(const std::filesystem::path& file) {
  if (!platform::native::is_windows)
    return std::make_shared<spdlog::sinks::rotating_file_sink_st>(file.string(), largest_file,
                                                                  older_files);
  if (std::error_code ignored; std::filesystem::file_size(file, ignored) > largest_file)
    std::filesystem::rename(file, std::filesystem::path(file).replace_extension(".1.log"), ignored);
  return std::make_shared<spdlog::sinks::basic_file_sink_st>(file.string());
}

std::unique_ptr<spdlog::logger> logger;

void write(spdlog::level::level_enum level, std::string_view message) {
  if (!logger) return;
  const std::string line = text::one_line(message);
  logger->log(level, spdlog::string_view_t(line));
}

}  // namespace

Session::Session(const std::filesystem::path& file) {
  const auto terminal = std::make_shared<StandardErrorSink>();
  terminal->set_pattern("ajeeb-bridge: %v");
  terminal->set_level(spdlog::level::info);
  logger = std::make_unique<spdlog::logger>("bridge", terminal);
  logger->set_level(spdlog::level::debug);
  logger->flush_on(spdlog::level::debug);
  logger->set_error_handler([](const std::string&) {});  // A full disk must not stop a game.
  try {
    platform::make_private_folder(file.parent_path());
    logger->sinks().push_back(file_sink(file));
    logger->sinks().back()->set_pattern("%Y-%m-%d %T.%e [%P] %l: %v");
  } catch (const std::exception& failure) {
    error(std::string("there will be no log file: ") + failure.what());
  }
}

Session::~Session() { logger.reset(); }

Diversion::Diversion(std::function<void(std::string_view)> show) { diverted = std::move(show); }

Diversion::~Diversion() { diverted = nullptr; }

void detail(std::string_view message) { write(spdlog::level::debug, message); }
void echo(std::string_view message) {
  if (logger) logger->sinks().front()->log({"", spdlog::level::info, text::one_line(message)});
}
void info(std::string_view message) { write(spdlog::level::info, message); }
void error(std::string_view message) { write(spdlog::level::err, message); }

}  // namespace ajeeb::log
