// The speed of a review, and its blunders side by side with those that Stockfish finds.

#include <fmt/core.h>
#include <sys/resource.h>

#include <boost/json.hpp>
#include <cmath>
#include <fstream>
#include <map>

#include "engine/chess/notation.hpp"
#include "engine/text/errors.hpp"
#include "engine/uci/commands.hpp"
#include "tests/benchmarks/benchmarks.hpp"
#include "tests/benchmarks/match.hpp"
#include "tests/benchmarks/peer_program.hpp"
#include "tests/end_to_end/program.hpp"

namespace ajeeb::benchmark {
namespace {

/// Stockfish on one thread, with a cleared table for each search. AJEEB_CACHE may name a file that
/// keeps its answers for the next run.
class BlunderOracle {
 public:
  BlunderOracle() {
    const char* const name = std::getenv("AJEEB_CACHE");
    if (name == nullptr) return;
    std::ifstream earlier(name);
    for (std::string question, answer;
         std::getline(earlier, question) && std::getline(earlier, answer);)
      answers_[question] = answer;
    cache_.open(name, std::ios::app);
  }

  /// What `move` loses, by the rules that the manual gives for a review.
  double loss_of(const chess::Game& game, chess::Move move, int nodes) {
    const std::string best = search(game, nodes);
    if (test::word_after(best, " pv") == to_uci(move, chess::Castling::orthodox)) return 0;
    chess::Game after = game;
    after.play(move);
    if (after.position().legal_moves().empty())
      return after.position().in_check() ? 0 : expectation_in(best) - 0.5;
    return expectation_in(best) - (1 - expectation_in(search(after, nodes)));
  }

  [[nodiscard]] std::string report() const {
    return fmt::format("Stockfish searched {} nodes in {:.0f} s of processor time", nodes_,
                       test::processor_seconds(stockfish_.id()));
  }

 private:
  static double expectation_in(const std::string& answer) {
    if (answer.starts_with(" score mate"))
      return test::word_after(answer, " mate")[0] == '-' ? 0 : 1;
    return 1 / (1 + std::exp(-std::stod(test::word_after(answer, " cp")) / 300));
  }

  /// The last line with a score, from the score on.
  std::string search(const chess::Game& game, int nodes) {
    const std::string question = fmt::format(
        "ucinewgame;{};go nodes {}", uci::position_command(game, chess::Castling::orthodox), nodes);
    if (answers_.contains(question)) return answers_.at(question);
    stockfish_.send(question);
    const std::string said = stockfish_.read_through("bestmove");
    const std::size_t start = said.rfind(" score ");
    const std::string answer = said.substr(start, said.find('\n', start) - start);
    nodes_ += std::stoll(test::word_after(answer, " nodes"));
    cache_ << question << '\n' << answer << std::endl;
    return answers_[question] = answer;
  }

  test::Program stockfish_{{peer_program("stockfish")}};
  std::map<std::string, std::string> answers_;
  std::ofstream cache_;
  long long nodes_ = 0;
};

double processor_seconds_of_children() {
  rusage usage{};
  getrusage(RUSAGE_CHILDREN, &usage);
  return static_cast<double>(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
         static_cast<double>(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e6;
}

void compare_blunders(const boost::json::array& games) {
  constexpr int quick_nodes = 25'000;
  constexpr double blunder = 0.15;
  constexpr double mistake = 0.10;
  constexpr double suspicious = 0.08;
  const int full_nodes = setting("AJEEB_NODES", 1'000'000);
  BlunderOracle oracle;
  std::map<std::string, int> counts;
  const auto count = [&](const char* name, bool holds) { counts[name] += holds ? 1 : 0; };
  for (const boost::json::value& reviewed : games) {
    chess::Game game;
    for (const boost::json::value& judged : reviewed.at("moves").as_array()) {
      const chess::Move move = chess::parse_uci_move(game.position(), judged.at("uci").as_string());
      const double ours = judged.at("loss").to_number<double>();
      if (ours >= mistake || oracle.loss_of(game, move, quick_nodes) >= suspicious) {
        const double theirs = oracle.loss_of(game, move, full_nodes);
        ++counts["searched"];
        count("theirs", theirs >= blunder);
        count("ours", ours >= blunder);
        count("both", theirs >= blunder && ours >= blunder);
        count("far too mild", theirs >= blunder && ours < mistake);
        count("far too harsh", ours >= blunder && theirs < mistake);
      }
      count("facts", ours >= blunder && judged.at("explanation").as_string().starts_with("It "));
      game.play(move);
    }
  }
  const int false_ones = counts["ours"] - counts["both"];
  fmt::print("{} moves got the full search. {}.\n", counts["searched"], oracle.report());
  fmt::print("found: {} of Stockfish's {} blunders ({:.1f}%); {} are not even marked as mistakes\n",
             counts["both"], counts["theirs"], 100.0 * counts["both"] / counts["theirs"],
             counts["far too mild"]);
  fmt::print("false: {} of the review's {} blunders ({:.1f}%); {} are not even mistakes\n",
             false_ones, counts["ours"], 100.0 * false_ones / counts["ours"],
             counts["far too harsh"]);
  fmt::print("explained by a fact on the board: {} of the review's blunders\n", counts["facts"]);
}

}  // namespace

void reviews() {
  const test::TempFolder files;
  const std::string packed = test::outside_data("human/games.pgn.xz");
  if (packed.empty()) throw InputError("AJEEB_TEST_DATA has no human/games.pgn.xz");
  const std::string file =
      files.write("games.pgn", test::run({peer_program("xz"), "-dc", packed}).output);
  // The review's conversion of scores was fitted on games 5001 to 5020.
  const int first = setting("AJEEB_FIRST", 1);
  const std::string range = fmt::format("{}-{}", first, first + setting("AJEEB_GAMES", 24) - 1);

  test::Outcome outcome{};
  const double before = processor_seconds_of_children();
  const double seconds = seconds_for([&] {
    outcome = test::run(
        {AJEEB_BRIDGE, "review", file, "--index", range, "--json", "--state-dir", files / "state"});
  });
  if (outcome.status != 0) throw InputError(outcome.errors);
  const boost::json::array games = boost::json::parse(outcome.output).as_array();
  double positions = 0;
  for (const boost::json::value& game : games)
    positions += static_cast<double>(game.at("moves").as_array().size() + 1);
  fmt::print("games {}, {} positions: {:.1f} ms each, and {:.1f} ms of processor time\n", range,
             positions, 1000 * seconds / positions,
             1000 * (processor_seconds_of_children() - before) / positions);
  compare_blunders(games);
}

}  // namespace ajeeb::benchmark
