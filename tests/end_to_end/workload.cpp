#include "tests/end_to_end/workload.hpp"

#include <boost/json/parse.hpp>

#include "tests/end_to_end/web_client.hpp"
#include "tests/support/games.hpp"

namespace ajeeb::test {
namespace {

constexpr std::size_t plies_a_game = 40;

void require_done(const Outcome& outcome) {
  if (outcome.status != 0) throw std::runtime_error(outcome.errors);
}

long entries_in(const std::string& folder) {
  return std::distance(std::filesystem::directory_iterator(folder), {});
}

/// The first after `revision` in which the engine is not to move. Throws at a refusal.
boost::json::value next_scene(WebClient& page, std::uint64_t revision) {
  while (true) {
    const boost::json::object message = boost::json::parse(page.receive()).as_object();
    if (const auto* const reply = message.if_contains("reply");
        reply != nullptr && reply->at("done") == false)
      throw std::runtime_error(reply->at("text").as_string().c_str());
    if (const auto* const scene = message.if_contains("scene");
        scene != nullptr && scene->at("turn") != "engine" &&
        scene->at("revision").to_number<std::uint64_t>() > revision)
      return *scene;
  }
}

std::vector<std::string> random_moves(int seed) {
  Rng rng(static_cast<unsigned>(seed));
  const chess::Game game = random_game(rng, plies_a_game);
  std::vector<std::string> moves;
  for (const chess::Move move : game.moves())
    moves.push_back(to_uci(move, chess::Castling::orthodox));
  return moves;
}

}  // namespace

void Workload::play(int games) {
  for (; games > 0; --games, ++played_) {
    const std::string kind =
        std::array{"chess", "hidden", "checkers"}.at(static_cast<std::size_t>(played_ % 3));
    switch (played_ % 4) {
      case 0: play_in_gui(); break;
      case 1: play_at_console(kind); break;
      case 2: play_on_page(kind); break;
      default: replay();
    }
  }
}

void Workload::play_in_gui() const {
  Program gui(fixture_.bridge());
  std::string position = "position startpos moves";
  for (std::size_t ply = 0; ply < plies_a_game; ++ply) {
    gui.send(position + ";go depth 1");
    const std::string move = word_after(gui.await("bestmove"), "bestmove");
    if (move == "0000") break;
    position += ' ' + move;
  }
  require_done(gui.finish());
}

void Workload::play_at_console(const std::string& kind) const {
  std::string typed;
  for (std::size_t ply = 0; ply < plies_a_game; ply += 2) typed += "hint\n1\n";
  require_done(run(fixture_.bridge({"play", "--replace", "--side", "white", "--game", kind}),
                   typed + "resign\n"));
}

void Workload::play_on_page(const std::string& kind) const {
  WebClient page(page_port(*daemon_));
  auto revision = page.open_page().at("revision").to_number<std::uint64_t>();
  page.send(R"({"do":"new","people":"white","kind":")" + kind + "\"}");
  for (std::size_t ply = 0; ply < plies_a_game; ply += 2) {
    const boost::json::value scene = next_scene(page, revision);
    revision = scene.at("revision").to_number<std::uint64_t>();
    const boost::json::array& offered = scene.at("offered").as_array();
    if (offered.empty()) return;
    page.send(R"({"do":"play","move":")" +
              std::string(offered[revision % offered.size()].at("move").as_string()) + "\"}");
  }
  page.ask(R"({"do":"resign"})");
}

void Workload::replay() const {
  const std::string file = fixture_.files.write("game.pgn", text::join(random_moves(played_), " "));
  require_done(run(fixture_.bridge({"replay", file, "--replace"})));
}

ResourceUsage Workload::resource_usage() const {
  if (!fixture_.comes_to("arm", "idle")) throw std::runtime_error("the arm does not finish");
  std::this_thread::sleep_for(std::chrono::seconds(1));
  const std::string id = std::to_string(daemon_->id());
  const std::string process = "/proc/" + id;
  ResourceUsage held{resident_kilobytes(daemon_->id()), entries_in(process + "/fd")};
  for (const auto& other : std::filesystem::directory_iterator("/proc")) {
    if (contents_of(other.path() / "status").find("PPid:\t" + id + '\n') != std::string::npos)
      ++held.children;
  }
  return held;
}

long Workload::games_kept() const { return entries_in(fixture_.files / "state/games"); }

}  // namespace ajeeb::test
