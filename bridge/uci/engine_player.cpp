#include "bridge/uci/engine_player.hpp"

#include <algorithm>

#include "bridge/platform/log.hpp"
#include "engine/text/errors.hpp"
#include "engine/uci/options.hpp"

namespace ajeeb::gui {
namespace {

constexpr std::chrono::seconds starting_time{30};
constexpr std::chrono::hours thinking_time{24};

/// UCI gives an engine no way to refuse a value, so it is checked against the engine's `option`
/// line.
void check_against(const std::vector<std::string>& declarations, const uci::OptionChange& change) {
  uci::Options declared;
  for (const std::string& line : declarations) declared.add_declared(line);
  if (!declared.has(change.name))
    throw InputError("the engine has no option " + text::quote(change.name));
  declared.apply(change);
}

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
  for (const uci::OptionChange& option : options) {
    check_against(declarations, option);
    process_->write(text::one_line(uci::setoption_command(option)) + '\n');
  }
  process_->write("isready\n");
  pass_on_remarks(read_until("readyok", starting_time));
}

void EnginePlayer::pass_on_remarks(const std::vector<std::string>& lines) {
  constexpr std::string_view remark = "info string ";
  for (const std::string& line : lines) {
    if (line.starts_with(remark) && std::exchange(last_remark_, line) != line)
      log::info("The engine says: " + text::one_line(line.substr(remark.size())));
  }
}

std::string EnginePlayer::choose_move(const table::Game& game) {
  process_->write(game.engine_position() + "\ngo " + limits_ + '\n');
  const std::vector<std::string> lines = read_until("bestmove", thinking_time);
  // An engine that is told a person's secrets might repeat them.
  if (!game.record().tags.contains(table::people_tag)) pass_on_remarks(lines);
  text::Words words(lines.back());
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
