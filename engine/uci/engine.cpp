#include "engine/uci/engine.hpp"

#include <algorithm>
#include <new>
#include <utility>

namespace ajeeb::uci {

void Engine::start(Search search) {
  const Kind kind = search.limits.any() || searches_end_by_themselves_ ? Kind::limited_search
                                                                       : Kind::unlimited_search;
  const auto job = add_job(kind, search.infinite, search.ponder);
  worker_.post([this, job, search = std::move(search)] {
    begin_job(*job);
    std::vector<search::Line> lines;
    if (!search.limits.root_moves.empty()) lines = run_search(search, job->control);
    job->control.await_release();
    remove_job(job);
    search.on_done(lines);
  });
}

std::vector<search::Line> Engine::run_search(const Search& search, const search::Control& control) {
  table_is_empty_ = false;
  try {
    return search.root_position->search(
        active_, {search.limits, control, search.listener, table_, search.options});
  } catch (const std::bad_alloc&) {
    search.listener.on_message(
        "the search ran out of memory, so the move is only a legal one; lower Hash or Threads");
    return {{search::draw_score, {search.limits.root_moves.front()}}};
  }
}

void Engine::start_perft(const std::shared_ptr<const RootPosition>& root_position, int depth,
                         std::function<void(const PerftResult&)> on_done) {
  start_count([root_position, moves = root_position->moves(), depth,
               on_done = std::move(on_done)](const search::Control& control) {
    on_done(root_position->divide(moves, depth, {}, control.stopped()));
  });
}

void Engine::explain(const std::shared_ptr<const RootPosition>& root_position,
                     const search::SearchOptions& options,
                     std::function<void(const eval::Terms&)> on_done) {
  const search::Limits limits{.root_moves = root_position->moves()};
  start_count([this, root_position, limits, options,
               on_done = std::move(on_done)](const search::Control& control) {
    on_done(root_position->explain(active_, {limits, control, {}, table_, options}));
  });
}

void Engine::start_count(std::function<void(const search::Control&)> work) {
  const auto job = add_job(Kind::count, false, false);
  worker_.post([this, job, work = std::move(work)] {
    work(job->control);
    remove_job(job);
  });
}

void Engine::stop_all() {
  stop_if([](const Job&) { return true; });
}

void Engine::stop_searches() {
  stop_if([](const Job& job) { return job.kind != Kind::count; });
}

void Engine::stop_open_ended() {
  stop_if([](const Job& job) { return job.kind == Kind::unlimited_search || job.control.held(); });
}

void Engine::ponder_hit() {
  const std::lock_guard lock(jobs_mutex_);
  for (Job& job : jobs_) job.control.ponder_hit();
}

void Engine::run_soon(std::function<void()> job) {
  std::unique_lock lock(jobs_mutex_);
  const auto search = std::find_if(jobs_.begin(), jobs_.end(), [](const Job& other) {
    return other.kind != Kind::count && !other.control.stopped();
  });
  if (search == jobs_.end()) return worker_.post(std::move(job));
  if (!search->begun) return search->run_before.push_back(std::move(job));
  lock.unlock();
  job();
}

void Engine::choose(const search::Opponent& opponent) {
  searches_end_by_themselves_ = opponent.ends_by_itself;
  worker_.post([this, &opponent] {
    active_ = ActiveOpponent(opponent);
    empty_table();
  });
}

void Engine::resize_table(std::size_t megabytes, std::function<void()> on_failure) {
  worker_.post([this, megabytes, on_failure = std::move(on_failure)] {
    try {
      table_.resize(megabytes);
    } catch (const std::bad_alloc&) {
      on_failure();
    }
    table_is_empty_ = true;
  });
}

void Engine::clear_table() {
  worker_.post([this] { empty_table(); });
}

void Engine::empty_table() {
  if (!std::exchange(table_is_empty_, true)) table_.clear();
}

Engine::Jobs::iterator Engine::add_job(Kind kind, bool infinite, bool ponder) {
  const std::lock_guard lock(jobs_mutex_);
  return jobs_.emplace(jobs_.end(), kind, infinite, ponder);
}

void Engine::begin_job(Job& job) {
  while (true) {
    std::unique_lock lock(jobs_mutex_);
    const auto run_before = std::exchange(job.run_before, {});
    job.begun = run_before.empty();
    if (job.begun) return;
    lock.unlock();
    for (const auto& step : run_before) step();
  }
}

void Engine::remove_job(Jobs::iterator job) {
  const std::lock_guard lock(jobs_mutex_);
  jobs_.erase(job);
}

void Engine::stop_if(bool (*condition)(const Job&)) {
  const std::lock_guard lock(jobs_mutex_);
  for (Job& job : jobs_) {
    if (condition(job)) job.control.stop();
  }
}

}  // namespace ajeeb::uci
