#pragma once

#include "bridge/console/commands.hpp"
#include "bridge/console/diagram.hpp"
#include "bridge/console/move_entry.hpp"
#include "bridge/host/client.hpp"
#include "bridge/platform/prompt.hpp"
#include "bridge/platform/threads.hpp"
#include "bridge/review/review.hpp"
#include "bridge/stop/button.hpp"

namespace ajeeb::console {

/// A seat at the table for someone who types, and a mirror of its game in text.
class Console {
 public:
  Console(platform::EventLoop& loop, const host::StateFolder& folder);

  /// For joining the table, before `run`.
  [[nodiscard]] host::Client& client() { return client_; }
  /// Joins the table with `opening`, and plays until `quit` or the end of input. Throws
  /// std::runtime_error.
  void run(const session::OpenConsole& opening);
  /// The same for a game online that has been asked for, until `quit` or the end of that game.
  void run_online();

 private:
  void converse();
  void on_line(const std::string& line);
  void on_scene(const session::Scene& before);
  void show_position();

  /// Obeys the lines that have been typed ahead, as far as the game lets it.
  void catch_up();
  /// Whether an answer, a file or the engine is awaited.
  [[nodiscard]] bool busy() const;
  [[nodiscard]] bool finished() const;

  void execute(const std::string& line);
  void execute(Command command, text::Words words);
  void play(const std::string& typed);
  void hint();
  void command_arm(host::ArmCommand command);
  void answer(bool yes);
  void show_rules(text::Words words);
  void begin(session::GameOptions game_options);
  /// `on_done` is given the answer, unless it is a refusal.
  void request(const host::Request& request,
               const std::function<void(const std::string&)>& on_done = {});
  void attempt(const std::function<void()>& action);

  // console_games.cpp
  /// `work` must own all that it uses. It returns what is left to do here.
  void in_background(std::function<platform::Scheduler::Action()> work);
  void load(const GameInFile& source);
  void past_games(std::string_view number);
  void review();
  void report_review();

  platform::EventLoop& loop_;
  std::filesystem::path archive_;
  host::Client client_;
  stop::Button stop_;
  std::unique_ptr<platform::Prompt> prompt_;  ///< Null until it is seated.
  DiagramOptions diagram_options_;
  MoveEntry move_entry_;
  bool interactive_;
  std::string start_;  ///< Of each new game of that kind.
  std::string introduced_;
  std::deque<std::string> typed_;
  bool hint_wanted_ = false;
  bool input_ended_ = false;
  bool quit_ = false;
  std::optional<platform::BackgroundJob> loading_;
  std::optional<review::Reviewer> reviewer_;
  platform::Timer reporting_;
  bool follows_online_ = false;
};

}  // namespace ajeeb::console
