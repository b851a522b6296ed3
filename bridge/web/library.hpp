#pragma once

#include "bridge/host/client.hpp"
#include "bridge/platform/threads.hpp"
#include "bridge/review/review.hpp"
#include "bridge/web/library_request.hpp"

namespace ajeeb::web {

/// Past games and their reviews, for the pages. Files are read beside the main loop.
class Library {
 public:
  /// With the answer, or the cause of a refusal.
  using Respond = std::function<void(bool done, const std::string& text)>;

  Library(platform::EventLoop& loop, std::filesystem::path archive, host::Client& client)
      : loop_(loop), archive_(std::move(archive)), client_(client) {}

  void handle(const LibraryRequest& request, const Respond& respond);
  /// Ends every review, if a game online has begun.
  void on_scene();

 private:
  // Each throws InputError.
  void answer(const ListGames& request, const Respond& respond);
  void answer(const ListUpload& request, const Respond& respond);
  void answer(const OpenStudy& request, const Respond& respond);
  void answer(const ReviewStudy& request, const Respond& respond);
  void answer(const PlayOn& request, const Respond& respond);
  static void answer(const GetRules& request, const Respond& respond);
  static void answer(const CheckPosition& request, const Respond& respond);

  /// Does `work` on another thread, and gives its result to `then` on the main loop. `work` must
  /// own all that it uses. If either throws InputError, the request is refused.
  template <class Work, class Then>
  void run_job(Work work, const Then& then, const Respond& respond);
  /// The same, for work whose result is the answer.
  void in_background(const std::function<std::string()>& work, const Respond& respond);
  void open(std::function<std::unique_ptr<games::Game>()> read, const Respond& respond);
  void begin_review(const std::string& pgn, const games::Game& game);
  void require_offline() const;

  platform::EventLoop& loop_;
  std::filesystem::path archive_;
  host::Client& client_;
  std::uint64_t last_job_ = 0;
  std::map<std::string, review::Reviewer> reviews_;  ///< By the text of their games.
  std::map<std::uint64_t, platform::BackgroundJob> jobs_;
};

}  // namespace ajeeb::web
