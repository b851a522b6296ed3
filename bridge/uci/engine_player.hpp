#pragma once

#include <deque>

#include "bridge/platform/child_process.hpp"
#include "bridge/table/game.hpp"
#include "engine/uci/commands.hpp"

namespace ajeeb::gui {

/// A UCI engine as a player, with the bridge in the GUI's place. Each member runs the event loop
/// until the engine has answered, and throws std::runtime_error if it does not.
class EnginePlayer {
 public:
  /// `limits` are the words that follow `go`.
  EnginePlayer(platform::EventLoop& loop, const platform::Command& command,
               const std::vector<uci::OptionChange>& options, std::string limits);

  [[nodiscard]] std::string choose_move(const table::Game& game);

 private:
  /// The lines up to and including the one that begins with `word`.
  std::vector<std::string> read_until(std::string_view word, platform::Milliseconds limit);

  void pass_on_remarks(const std::vector<std::string>& lines);

  platform::EventLoop& loop_;
  std::string limits_;
  std::deque<std::string> lines_;
  std::string ending_;
  std::string last_remark_;
  std::unique_ptr<platform::Channel> process_;
};

}  // namespace ajeeb::gui
