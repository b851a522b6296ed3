#pragma once

#include <variant>

#include "bridge/console/commands.hpp"
#include "bridge/console/diagram.hpp"
#include "bridge/console/move_entry.hpp"
#include "bridge/host/client.hpp"
#include "bridge/platform/prompt.hpp"
#include "bridge/platform/threads.hpp"
#include "bridge/review/review.hpp"
#include "bridge/stop/button.hpp"

namespace ajeeb::console {

/// The text front end: reads typed moves and commands, and prints the game.
class Console {
 public:
  Console(platform::EventLoop& loop, const host::StateFolder& folder);

  /// Connect this to the host before calling `run`.
  [[nodiscard]] host::Client& client() { return client_; }
  /// Sends `opening` to the host, and plays until `quit` or the end of input. Throws
  /// std::runtime_error.
  void run(const session::OpenConsole& opening);
  /// Plays a Lichess game that has already been requested, until `quit` or the end of that game.
  void run_online();

 private:
  using PlainCommand = std::function<void()>;
  using CommandWithWords = std::function<void(std::string_view words)>;

  void add_commands();
  void converse();
  void on_line(const std::string& line);
  void on_scene(const session::Scene& before);
  void show_position();

  /// Executes the lines that were typed ahead, until the console is busy again.
  void catch_up();
  /// Whether the console is waiting for a reply, a file or the engine.
  [[nodiscard]] bool busy() const;
  [[nodiscard]] bool finished() const;

  void execute(const std::string& line);
  void play(const std::string& typed);
  void hint();
  void command_arm(host::ArmCommand command);
  void answer(bool yes);
  void show_rules(text::Words words);
  void begin(std::string_view words);
  /// Calls `on_done` with the reply's text, or prints the reason if the request is refused.
  void request(const host::Request& request,
               const std::function<void(const std::string&)>& on_done = {});
  /// Runs `action`, and prints any InputError that it throws.
  void attempt(const std::function<void()>& action);

  // console_games.cpp
  /// Runs `work` on another thread, and then the action that it returns on this one. `work` must
  /// own everything that it uses.
  void in_background(std::function<platform::Scheduler::Action()> work);
  void load(const GameInFile& source);
  void past_games(std::string_view number);
  void review();
  void report_review();

  platform::EventLoop& loop_;
  std::map<std::string, std::variant<PlainCommand, CommandWithWords>> commands_;
  std::filesystem::path archive_;
  host::Client client_;
  stop::Button stop_;
  std::unique_ptr<platform::Prompt> prompt_;  ///< Null unless the console is running.
  DiagramOptions diagram_options_;
  MoveEntry move_entry_;
  bool interactive_;
  std::string start_;       ///< The FEN that `new` starts from, until the kind of game changes.
  std::string introduced_;  ///< The introduction that was printed last.
  std::deque<std::string> typed_;  ///< Lines that are waiting to be executed.
  bool hint_wanted_ = false;
  bool input_ended_ = false;
  bool quit_ = false;
  std::optional<platform::BackgroundJob> loading_;
  std::optional<review::Reviewer> reviewer_;
  platform::Timer reporting_;
  bool follows_online_ = false;
};

}  // namespace ajeeb::console
