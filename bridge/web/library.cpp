#include "bridge/web/library.hpp"

#include "bridge/games/starts.hpp"
#include "bridge/host/message_json.hpp"
#include "bridge/platform/child_process.hpp"
#include "bridge/records/archive_list.hpp"
#include "bridge/records/archive_names.hpp"
#include "bridge/records/game_file.hpp"
#include "bridge/web/study.hpp"

namespace ajeeb::web {
namespace {

constexpr std::size_t most_jobs = 8;
constexpr std::size_t most_reviews = 8;
/// A page asks for a longer list in parts.
constexpr std::size_t most_listed_at_once = 500;
constexpr std::size_t longest_upload_list = 500;

std::unique_ptr<games::Game> game_in(const std::string& pgn) {
  return records::parse_game("the game", pgn, 1);
}

void attempt(const Library::Respond& respond, const std::function<void()>& action) {
  try {
    action();
  } catch (const std::runtime_error& error) {
    respond({.done = false, .text = error.what()});
  }
}

template <class T>
std::string serialized(const T& answer) {
  return boost::json::serialize(boost::json::value_from(answer));
}

}  // namespace

session::LoadGame LoadUpload::parse() const {
  return {records::parse_game(text::one_line(name), bytes, index)->record(), options};
}

void Library::handle(const LibraryRequest& request, const Respond& respond) {
  attempt(respond,
          [&] { std::visit([&](const auto& asked) { this->answer(asked, respond); }, request); });
}

void Library::on_scene() {
  if (client_.scene().forbids_help()) reviews_.clear();
}

void Library::require_offline() const {
  if (client_.scene().forbids_help()) throw InputError(session::no_help_online);
}

template <class Work, class Then>
void Library::run_job(Work work, const Then& then, const Respond& respond) {
  if (jobs_.size() == most_jobs)
    throw InputError("too many files are being read; try again in a moment");
  const std::uint64_t job = ++last_job_;
  jobs_.try_emplace(job, loop_, std::move(work), [this, job, then, respond](const auto& result) {
    jobs_.erase(job);
    attempt(respond, [&] { then(result.get()); });
  });
}

void Library::answer_in_background(std::function<std::string()> work, const Respond& respond) {
  run_job(
      std::move(work),
      [respond](const std::string& text) {
        respond({true, text});
      },
      respond);
}

void Library::load_in_background(std::function<session::LoadGame()> work, const Respond& respond) {
  run_job(
      std::move(work),
      [this, respond](const session::LoadGame& load) { client_.send(load, respond); }, respond);
}

void Library::answer(const ListGames& request, const Respond& respond) {
  answer_in_background(
      [folder = archive_, request] {
        return to_json(records::list_archive(folder, std::min(request.count, most_listed_at_once),
                                             request.skip));
      },
      respond);
}

void Library::answer(const ListUpload& request, const Respond& respond) {
  answer_in_background(
      [request] {
        return to_json(
            records::list_games(text::one_line(request.name), request.bytes, longest_upload_list));
      },
      respond);
}

void Library::answer(const LoadUpload& request, const Respond& respond) {
  load_in_background([request] { return request.parse(); }, respond);
}

void Library::answer(const OpenStudy& request, const Respond& respond) {
  require_offline();
  if (request.name.empty()) {
    return client_.send(session::ExportGame{}, [this, respond](const host::Reply& reply) {
      attempt(respond, [&] { open_study([pgn = reply.text] { return game_in(pgn); }, respond); });
    });
  }
  open_study(
      [folder = archive_, name = request.name, index = request.index] {
        if (std::ranges::count(records::game_files_in(folder), name) == 0)
          throw InputError("there is no past game " + text::quote(name));
        return records::find_game((folder / name).string(), index).played_through();
      },
      respond);
}

void Library::open_study(std::function<std::unique_ptr<games::Game>()> read,
                         const Respond& respond) {
  run_job([read = std::move(read)] { return serialized(describe_study(*read())); },
          [this, respond](const std::string& described) {
            require_offline();
            respond({true, described});
          },
          respond);
}

void Library::begin_review(const std::string& pgn, const games::Game& game) {
  require_offline();
  if (reviews_.size() == most_reviews) {
    std::erase_if(reviews_, [](const auto& entry) {
      return entry.second.review() || !entry.second.fault().empty();
    });
  }
  if (reviews_.size() == most_reviews)
    throw InputError("too many games are being reviewed; try again when one is done");
  reviews_.try_emplace(pgn, loop_, platform::spawner(loop_, client_.welcome().settings.engine),
                       game, review::Reviewer::interactive_milliseconds);
}

void Library::answer(const ReviewStudy& request, const Respond& respond) {
  require_offline();
  if (!reviews_.contains(request.bytes)) {
    return run_job([pgn = request.bytes] { return game_in(pgn); },
                   [this, pgn = request.bytes, respond](const std::unique_ptr<games::Game>& game) {
                     begin_review(pgn, *game);
                     respond({true, serialized(ReviewProgress())});
                   },
                   respond);
  }
  const review::Reviewer& reviewer = reviews_.at(request.bytes);
  if (const std::string fault = reviewer.fault(); !fault.empty()) {
    reviews_.erase(request.bytes);
    throw InputError(fault);
  }
  const std::optional<review::Review>& review = reviewer.review();
  if (!review) return respond({true, serialized(ReviewProgress{reviewer.progress()})});
  answer_in_background(
      [game = std::shared_ptr(reviewer.game().clone()), review = *review] {
        return serialized(ReviewProgress{1, describe_review(*game, review)});
      },
      respond);
}

void Library::answer(const PlayOn& request, const Respond& respond) {
  require_offline();
  load_in_background(
      [request] {
        std::unique_ptr<games::Game> game = game_in(request.bytes);
        if (game->result() || request.moves < game->record().moves.size())
          game = games::first_moves(*game, request.moves);
        return session::LoadGame{game->record(), {.people = request.people}};
      },
      respond);
}

void Library::answer(const GetRules& request, const Respond& respond) {
  const session::GameSettings settings{.kind = request.kind, .rule = request.rule};
  settings.check();
  chess::Rng rng(1);
  respond(
      {true, serialized(session::view_of(*games::begin_game(settings.terms(request.start), rng)))});
}

void Library::answer(const CheckPosition& request, const Respond& respond) {
  respond(
      {true, games::drawn_start(request.kind, {games::parse_layout(request.board), request.to_move},
                                {request.chess960, request.drawn_from})});
}

}  // namespace ajeeb::web
