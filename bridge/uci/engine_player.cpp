#include "bridge/uci/engine_player.hpp"

#include <algorithm>

#include "bridge/platform/log.hpp"
#include "engine/text/errors.hpp"

namespace ajeeb::gui {
namespace {

constexpr std::chrono::seconds starting_time{30};
constexpr std::chrono::hours thinking_time{24};

}  // namespace

EnginePlayer::EnginePlayer(platform::EventLoop& loop, const platform::Command& command,
                           const std::vector<uci::OptionChange>& options, std::string limits)
    : loop_(loop),
      limits_(std::move(limits)),
      process_(platform::spawn(loop, command,
                               {[this](const std::string& line) { lines_.push_back(line); },
                                [this](const std::string& cause) { ending_ = cause; }})) {
  process_->write("uci\n");
  const std::vector<std::string> declarations = read_until("uciok", starting_time);
  for (const auto& [name, value] : options) {
    const auto declares = [&name = name](const std::string& line) {
      return text::same_ignoring_case(uci::declared_option(line), name);
    };
    if (std::none_of(declarations.begin(), declarations.end(), declares))
      throw InputError("the engine has no option " + text::quote(name));
    process_->write(text::one_line(uci::setoption_command({name, value})) + '\n');
  }
  process_->write("isready\n");
  // UCI has no other way to refuse a value.
  for (const std::string& line : read_until("readyok", starting_time)) {
    constexpr std::string_view remark = "info string ";
    if (line.starts_with(remark)) log::info("The engine says: " + line.substr(remark.size()));
  }
}

std::string EnginePlayer::choose_move(const table::Game& game) {
  process_->write(game.engine_position() + "\ngo " + limits_ + '\n');
  const std::string answer = read_until("bestmove", thinking_time).back();
  text::Words words(answer);
  words.next();
  return std::string(words.next());
}

std::vector<std::string> EnginePlayer::read_until(std::string_view word,
                                                  platform::Milliseconds limit) {
  std::vector<std::string> read;
  while (read.empty() || text::Words(read.back()).next() != word) {
    if (!loop_.run_until([this] { return !lines_.empty() || !ending_.empty(); }, limit)) {
      throw std::runtime_error(
          loop_.interrupted() ? "interrupted" : "the engine has not sent " + text::quote(word));
    }
    if (lines_.empty()) throw std::runtime_error("the engine " + ending_);
    read.push_back(std::move(lines_.front()));
    lines_.pop_front();
  }
  return read;
}

}  // namespace ajeeb::gui
