#pragma once

#include <map>

#include "bridge/platform/channel.hpp"
#include "bridge/platform/scheduler.hpp"
#include "bridge/players/engine_profile.hpp"
#include "bridge/players/search_watchdog.hpp"

namespace ajeeb::players {

/// A UCI engine's process, with the bridge in the GUI's place. No member waits for it.
class UciEngine {
 public:
  struct Listener {
    /// The profile is known.
    std::function<void()> on_introduced;
    /// The process has ended or hung, and is gone with any question. The next starts another.
    std::function<void(const std::string& cause)> on_fault;
    /// An `info string`, cut short if long. Only a few come for each question.
    std::function<void(const std::string& remark)> on_remark;
  };

  struct SearchRequest {
    std::vector<uci::OptionChange> options;
    std::uint64_t game = 0;  ///< The engine forgets all when it changes.
    std::string position;    ///< The whole line.
    std::string limits;      ///< The words that follow `go`.
    bool secret = false;     ///< The engine's remarks might repeat what it is told.
  };

  /// A move with its worth to the mover.
  struct Line {
    std::string move;
    std::optional<int> centipawns;
    std::optional<int> mate;           ///< In moves; negative if the mover is mated.
    std::vector<std::string> replies;  ///< The first few moves that follow it.
  };
  struct SearchResult {
    std::string move;
    std::map<std::int64_t, Line> lines;  ///< By rank.
  };
  using OnResult = std::function<void(const SearchResult&)>;

  UciEngine(platform::Scheduler& scheduler, platform::Opener spawn, Listener listener);

  /// Unless it is running.
  void start();
  /// Nothing until it has once started.
  [[nodiscard]] const std::optional<EngineProfile>& profile() const { return profile_; }

  /// Takes the place of any earlier question.
  void ask(SearchRequest question, OnResult on_answer);
  void cancel();
  [[nodiscard]] bool asked() const { return question_.has_value(); }

 private:
  /// Each but `idle` waits for a line: uciok, readyok, and then bestmove.
  enum class Phase : std::uint8_t { starting, idle, preparing, searching, stopping };

  void on_line(std::string_view line);
  void on_info(text::Words words);
  void on_remark(std::string_view words);
  void on_best_move(std::string_view move);
  void proceed();
  void expect(Phase phase, const char* word);
  void become_idle();
  void end_process();
  void fail(const std::string& cause);

  platform::Opener spawn_;
  Listener listener_;
  platform::Timer patience_;
  SearchWatchdog watchdog_;
  std::unique_ptr<platform::Channel> process_;
  Phase phase_ = Phase::idle;
  EngineProfile introduction_;
  std::optional<EngineProfile> profile_;

  /// What the process was last made ready for.
  std::optional<SearchRequest> prepared_;
  std::optional<SearchRequest> question_;
  OnResult on_answer_;
  SearchResult answer_;
  std::string last_remark_;
  int remarks_left_ = 0;
};

}  // namespace ajeeb::players
