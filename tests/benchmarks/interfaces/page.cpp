#include <boost/json/parse.hpp>
#include <boost/json/serialize.hpp>

#include "tests/benchmarks/benchmarks.hpp"
#include "tests/benchmarks/interfaces/inputs.hpp"
#include "tests/benchmarks/interfaces/rows.hpp"
#include "tests/end_to_end/web_client.hpp"

namespace ajeeb::benchmark::interfaces {
namespace {

namespace json = boost::json;

/// A daemon with one open page. Only the waits for its replies are timed.
class OpenPage {
 public:
  OpenPage() { page_.open_page(); }

  /// Returns the reply's text.
  std::string ask(const json::object& request, const std::string& file = "") {
    // A page may send only so many requests at once, so this one is opened anew in time.
    constexpr int requests_at_once = 50;
    if (++requests_ % requests_at_once == 0) {
      test::WebClient next(test::page_port(*daemon_));
      next.open_page();
      page_ = std::move(next);
    }
    json::value reply;
    seconds_ += seconds_for([&] {
      file.empty() ? page_.send(json::serialize(request))
                   : page_.upload(json::serialize(request), file);
      reply = page_.await("reply");
    });
    std::string text(reply.at("text").as_string());
    if (reply.at("done") != true) throw std::runtime_error(text);
    return text;
  }

  void load(const std::string& pgn, std::size_t index = 1) {
    ask({{"do", "load"}, {"people", "both"}, {"index", index}}, pgn);
  }
  void wait() {
    seconds_ += seconds_for([] { std::this_thread::sleep_for(std::chrono::milliseconds(50)); });
  }
  [[nodiscard]] Cost cost() const {
    return {seconds_, static_cast<double>(test::resident_kilobytes(daemon_->id()))};
  }

  const test::BridgeFixture fixture;

 private:
  std::unique_ptr<test::Program> daemon_ = fixture.serve();
  test::WebClient page_{test::page_port(*daemon_)};
  int requests_ = 0;
  double seconds_ = 0;
};

Measure on_a_page(const std::function<void(OpenPage&, std::size_t)>& work) {
  return [=](std::size_t size) {
    OpenPage page;
    work(page, size);
    return page.cost();
  };
}

void play_a_game(OpenPage& page, std::size_t plies) {
  page.ask({{"do", "new"}, {"people", "both"}});
  for (const std::string& move : moves_of_a_game(plies)) page.ask({{"do", "play"}, {"move", move}});
}

void take_back_a_game(OpenPage& page, std::size_t plies) {
  page.load(pgn_of_a_game(plies));
  for (std::size_t ply = 0; ply < plies; ++ply) page.ask({{"do", "undo"}});
}

void load_last_game(OpenPage& page, std::size_t count) { page.load(pgn_of_games(count), count); }

void study_and_download(OpenPage& page, std::size_t plies) {
  page.load(pgn_of_a_game(plies));
  page.ask({{"do", "study"}, {"name", ""}});
  page.ask({{"do", "pgn"}});
}

void review_a_game(OpenPage& page, std::size_t plies) {
  const std::string pgn = pgn_of_a_game(plies);
  while (json::parse(page.ask({{"do", "review"}}, pgn)).at("review").is_null()) page.wait();
}

void list_games(OpenPage& page, std::size_t count) {
  keep_games(page.fixture, count);
  page.ask({{"do", "games"}, {"count", 20}});
}

}  // namespace

std::vector<Row> page_rows() {
  return {{"Play {} half-moves", 100, on_a_page(play_a_game)},
          {"Take back {} half-moves", 100, on_a_page(take_back_a_game)},
          {"Upload {} games, and load the last", 200, on_a_page(load_last_game),
           pgn_extract_finds_last},
          {"Load, study and download {} half-moves", 100, on_a_page(study_and_download)},
          {"Review {} half-moves", 12, on_a_page(review_a_game)},
          {"List the latest of {} past games", 200, on_a_page(list_games)}};
}

}  // namespace ajeeb::benchmark::interfaces
