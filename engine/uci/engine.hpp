#pragma once

#include <functional>
#include <list>
#include <memory>
#include <mutex>

#include "engine/uci/root_position.hpp"
#include "engine/uci/worker.hpp"

namespace ajeeb::uci {

/// Runs searches for the UCI session. No call blocks: one worker thread does the jobs in order, and
/// runs the callbacks. The destructor waits for the work to end.
class Engine {
 public:
  static constexpr int default_hash_megabytes = 16;

  struct Search {
    std::shared_ptr<const RootPosition> root_position;
    search::SearchOptions options;
    search::Limits limits;  ///< Its `root_moves` lists every move to search.
    bool infinite = false;
    bool ponder = false;
    search::Listener listener;
    /// Called once. There are no lines if there is no legal move.
    std::function<void(const std::vector<search::Line>&)> on_done;
  };

  void start(Search search);
  // The next two throw InputError if the position cannot be played from.
  void start_perft(const std::shared_ptr<const RootPosition>& root_position, int depth,
                   std::function<void(const PerftResult&)> on_done);
  void explain(const std::shared_ptr<const RootPosition>& root_position,
               const search::SearchOptions& options,
               std::function<void(const eval::Terms&)> on_done);

  /// Runs `work`, which should end early once its control is stopped.
  void start_count(std::function<void(const search::Control&)> work);

  /// Ends every search and perft asked for so far. Each still answers.
  void stop_all();
  void stop_searches();
  /// Ends the searches that would never end by themselves.
  void stop_open_ended();
  void ponder_hit();

  /// Switches to a new instance of `opponent`, and clears the TT.
  void choose(const search::Opponent& opponent);
  void resize_table(std::size_t megabytes, std::function<void()> on_failure);
  void clear_table();
  /// Runs `job` after the work asked for so far.
  void enqueue(std::function<void()> job) { worker_.post(std::move(job)); }
  /// Like `enqueue`, but never waits for a search that has not been stopped. It may run `job` on
  /// the calling thread.
  void run_soon(std::function<void()> job);

 private:
  /// A count is a perft, a bench or an evaluation.
  enum class Kind : std::uint8_t { limited_search, unlimited_search, count };
  struct Job {
    Job(Kind of_kind, bool infinite, bool ponder) : kind(of_kind), control(infinite, ponder) {}
    Kind kind;
    search::Control control;
    bool begun = false;
    std::vector<std::function<void()>> run_before;  ///< These run just before the job begins.
  };
  using Jobs = std::list<Job>;

  std::vector<search::Line> run_search(const Search& search, const search::Control& control);
  void empty_table();
  Jobs::iterator add_job(Kind kind, bool infinite, bool ponder);
  void begin_job(Job& job);
  void remove_job(Jobs::iterator job);
  void stop_if(bool (*condition)(const Job&));

  bool searches_end_by_themselves_ = false;
  std::mutex jobs_mutex_;
  Jobs jobs_;

  // Only the worker's thread touches these.
  search::TranspositionTable table_{default_hash_megabytes};
  bool table_is_empty_ = true;  ///< GUIs start a new game just after they set `Hash`.
  ActiveOpponent active_{search::opponents().front()};

  Worker worker_;  // Last, so that its jobs end before anything that they use.
};

}  // namespace ajeeb::uci
