#include "bridge/web/library.hpp"

#include <boost/json.hpp>

#include "bridge/games/starts.hpp"
#include "bridge/platform/child_process.hpp"
#include "bridge/records/game_file.hpp"
#include "bridge/records/pgn_writer.hpp"
#include "bridge/review/report.hpp"
#include "bridge/web/study.hpp"

namespace ajeeb::web {
namespace {

constexpr std::size_t most_jobs = 8;
constexpr std::size_t most_studies = 8;
constexpr std::size_t longest_list = 5000;
constexpr std::size_t longest_upload_list = 500;

void attempt(const Library::Respond& respond, const std::function<void()>& action) {
  try {
    action();
  } catch (const std::runtime_error& error) {
    respond(false, error.what());
  }
}

}  // namespace

void Library::handle(const LibraryRequest& request, const Respond& respond) {
  attempt(respond,
          [&] { std::visit([&](const auto& asked) { this->answer(asked, respond); }, request); });
}

void Library::on_scene() {
  if (client_.scene().forbids_help()) studies_.clear();
}

void Library::require_offline() const {
  if (client_.scene().forbids_help()) throw InputError(session::no_help_online);
}

void Library::in_background(const std::function<Answer()>& work, const Respond& respond) {
  if (jobs_.size() == most_jobs) throw InputError("too many files are being read; try again");
  const std::uint64_t job = ++last_number_;
  jobs_.try_emplace(job, loop_, work, [this, job, respond](const auto& result) {
    jobs_.erase(job);
    attempt(respond, [&] { respond(true, result.get()()); });
  });
}

void Library::answer(const ListGames& request, const Respond& respond) {
  in_background(
      [folder = archive_, count = std::min(request.count, longest_list)] {
        return [list = to_json(records::list_archive(folder, count))] { return list; };
      },
      respond);
}

void Library::answer(const ListUpload& request, const Respond& respond) {
  in_background(
      [request] {
        return [list = to_json(records::list_games(request.name, request.bytes,
                                                   longest_upload_list))] { return list; };
      },
      respond);
}

void Library::answer(const OpenStudy& request, const Respond& respond) {
  require_offline();
  if (request.name.empty()) {
    return client_.send(session::ExportGame{}, [this, respond](const host::Reply& reply) {
      attempt(respond, [&] {
        open([pgn = reply.text] { return records::parse_game("the game", pgn, 1); }, respond);
      });
    });
  }
  open(
      [folder = archive_, name = request.name] {
        if (std::ranges::count(records::archived_names(folder), name) == 0)
          throw InputError("there is no past game " + text::quote(name));
        return records::find_game((folder / name).string(), 1).played_through();
      },
      respond);
}

void Library::open(std::function<std::unique_ptr<games::Game>()> read, const Respond& respond) {
  in_background(
      [this, id = ++last_number_, read = std::move(read)] {
        const std::shared_ptr<const games::Game> game = read();
        return [this, id, game, described = describe_study(id, *game)] {
          require_offline();
          if (studies_.size() == most_studies) studies_.erase(studies_.begin());
          studies_[id].game = game;
          return described;
        };
      },
      respond);
}

Library::Study& Library::study(std::uint64_t id) {
  require_offline();
  if (!studies_.contains(id)) throw InputError("this game is no longer open; load the page again");
  return studies_.at(id);
}

void Library::answer(const ReviewStudy& request, const Respond& respond) {
  Study& opened = study(request.study);
  if (!opened.reviewer) {
    opened.reviewer = std::make_unique<review::Reviewer>(
        loop_, platform::spawner(loop_, client_.welcome().settings.engine), *opened.game,
        review::Reviewer::brisk_milliseconds);
  }
  if (const std::string fault = opened.reviewer->fault(); !fault.empty()) {
    opened.reviewer.reset();
    throw InputError(fault);
  }
  const std::optional<review::Review>& review = opened.reviewer->review();
  if (!review) return respond(true, describe_progress(opened.reviewer->progress()));
  in_background(
      [game = opened.game, review = *review] {
        return [described = describe_review(*game, review)] { return described; };
      },
      respond);
}

void Library::answer(const ExportStudy& request, const Respond& respond) {
  const Study& opened = study(request.study);
  const std::optional<review::Review> review =
      opened.reviewer ? opened.reviewer->review() : std::nullopt;
  in_background(
      [game = opened.game, review] {
        return [pgn = review ? to_annotated_pgn(*game, *review) : records::to_pgn(*game)] {
          return pgn;
        };
      },
      respond);
}

void Library::answer(const PlayOn& request, const Respond& respond) {
  const games::Game& game = *study(request.study).game;
  const bool goes_on = !game.result() && request.moves >= game.record().moves.size();
  const games::GameRecord record =
      goes_on ? game.record() : games::first_moves(game, request.moves)->record();
  client_.send(session::LoadGame{record, {.people = request.people}},
               [respond](const host::Reply& reply) { respond(reply.done, reply.text); });
}

void Library::answer(const GetRules& request, const Respond& respond) {
  const session::Lineup lineup{.kind = request.kind, .rule = request.rule};
  lineup.check();
  chess::Rng rng(1);
  respond(
      true,
      serialize(host::to_json_value(session::view_of(*games::begin_game(lineup.terms(""), rng)))));
}

void Library::answer(const CheckPosition& request, const Respond& respond) {
  respond(true, games::drawn_start(request.kind, request.drawn));
}

}  // namespace ajeeb::web
