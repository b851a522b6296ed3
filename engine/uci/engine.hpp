#pragma once

#include <functional>
#include <list>
#include <memory>
#include <mutex>

#include "engine/uci/subject.hpp"
#include "engine/uci/worker.hpp"

namespace ajeeb::uci {

/// Stands between the text of UCI and the search. No call blocks: the work is done on one thread,
/// in the order asked, and the callbacks run there. Destroying it waits for the work to end.
class Engine {
 public:
  static constexpr int default_hash_megabytes = 16;

  struct Search {
    std::shared_ptr<const Subject> subject;
    search::Character character;
    search::Limits limits;  ///< Its root moves are all those on offer.
    bool infinite = false;
    bool ponder = false;
    search::Listener listener;
    /// Called once. There are no lines if there is no legal move.
    std::function<void(const std::vector<search::Line>&)> on_done;
  };

  void start(Search search);
  // These two throw InputError if the subject cannot be played from.
  void start_perft(const std::shared_ptr<const Subject>& subject, int depth,
                   std::function<void(const PerftResult&)> on_done);
  void explain(const std::shared_ptr<const Subject>& subject, const search::Character& character,
               std::function<void(const eval::Terms&)> on_done);

  /// Ends every search and perft asked for so far. Each still answers.
  void stop_all();
  void stop_searches();
  /// Ends the searches that would never end by themselves.
  void stop_open_ended();
  void ponder_hit();

  /// It begins afresh, with nothing remembered.
  void choose(const search::Opponent& opponent);
  void resize_table(std::size_t megabytes, std::function<void()> on_failure);
  void clear_table();
  /// Runs `job` after the work asked for so far.
  void afterwards(std::function<void()> job) { worker_.post(std::move(job)); }
  /// The same, but never waits for a search that has not been stopped. May run on this thread.
  void promptly(std::function<void()> job);

 private:
  /// A count is a perft or an evaluation.
  enum class Kind : std::uint8_t { limited_search, unlimited_search, count };
  struct Job {
    Job(Kind of_kind, bool infinite, bool ponder) : kind(of_kind), control(infinite, ponder) {}
    Kind kind;
    search::Control control;
    bool begun = false;
    std::vector<std::function<void()>> prelude;  ///< To be run just before it begins.
  };
  using Jobs = std::list<Job>;

  std::vector<search::Line> think(const Search& search, const search::Control& control);
  Jobs::iterator add_job(Kind kind, bool infinite, bool ponder);
  void begin_job(Job& job);
  void remove_job(Jobs::iterator job);
  void stop_if(bool (*condition)(const Job&));

  bool searches_end_by_themselves_ = false;
  std::mutex jobs_mutex_;
  Jobs jobs_;

  // Only the worker's thread touches these.
  search::TranspositionTable table_{default_hash_megabytes};
  Thinker thinker_{search::opponents().front()};

  Worker worker_;  // Last, so that its jobs end before anything that they use.
};

}  // namespace ajeeb::uci
