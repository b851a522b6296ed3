#include "tests/end_to_end/stop_trial.hpp"

#include <csignal>
#include <filesystem>
#include <map>

#include "tests/end_to_end/bridge_fixture.hpp"
#include "tests/end_to_end/robot_on_port.hpp"
#include "tests/end_to_end/web_client.hpp"

namespace ajeeb::test {
namespace {

using Condition = StopCase::Condition;
using From = StopCase::From;
using Clock = std::chrono::steady_clock;

/// Once the file `talk` exists, a search sends two lines of 20 MB and then short ones for ever.
std::string chatty_engine(const std::string& talk) {
  return "while read word rest; do case $word in\n"
         "uci) echo uciok;; isready) echo readyok;;\n"
         "go) until [ -e " +
         talk +
         " ]; do sleep 0.02; done\n"
         "  for n in 1 2; do printf 'info string '; head -c 20000000 /dev/zero | tr '\\0' $n; echo;"
         " done\n"
         "  rm " +
         talk +
         "; yes 'info string still thinking';;\n"
         "esac; done";
}

std::string repeated(const std::string& text, std::size_t count) {
  std::string whole;
  while (count-- > 0) whole += text;
  return whole;
}

class StopTrial {
 public:
  StopTrial(StopCase stop, Words options) : case_(std::move(stop)), options_(std::move(options)) {}

  StopResult run() {
    start_host();
    start_move();
    await([&] { return seen([&] { return lifting_; }); });
    cause_condition();
    if (!seen([&] { return robot_.judge().holds_a_piece(); }))
      throw std::runtime_error("the transfer ended before the stop");

    if (!is(Condition::ctrl_z)) began_ = Clock::now();
    StopResult result = is(Condition::ctrl_z) ? StopResult() : stop();
    // No transfer stands still for so long.
    const auto still = [&] {
      return seen([&] { return device().seconds() - changed_second_ > 1; });
    };
    await(still);
    if (seen([&] { return robot_.judge().holds_a_piece(); })) {
      const std::chrono::duration<double, std::milli> delay =
          seen([&] { return changed_at_; }) - began_;
      result.milliseconds = std::max(delay.count(), 0.0);
    }
    return result;
  }

 private:
  [[nodiscard]] bool is(Condition condition) const { return case_.condition == condition; }

  template <class Look>
  auto seen(Look look) -> decltype(look()) {
    const auto paused = device().pause();
    return look();
  }

  void await(const std::function<bool()>& condition) const {
    if (!eventually(condition, std::chrono::seconds(200)))
      throw std::runtime_error("nothing happens " + case_.name() + '\n' + host_->errors());
  }

  void on_motion() {
    changed_at_ = Clock::now();
    changed_second_ = device().seconds();
    if (!robot_.judge().holds_a_piece()) return;
    device().keep_real_time();
    lifting_ = true;
  }

  VirtualDevice& device() { return robot_.device(); }

  void start_host() {
    // The piece is then held for five seconds or more.
    Words options = options_ + robot_.options() +
                    Words{"--arm-speed", case_.robot == "reference" ? "50" : "20"};
    if (is(Condition::chatty_engine))
      options =
          options + Words{"--engine", fixture_.files.write_script("chatty", chatty_engine(talk_))};
    const Words environment = {"/usr/bin/env", "TERM=xterm", "LD_PRELOAD=" AJEEB_SLOW_DISK,
                               "AJEEB_SLOW_DISK=" + slow_};
    if (is(Condition::blocked_terminal)) {
      host_ = std::make_unique<Program>(
          environment + fixture_.bridge(Words{"play", "--side", "both"} + options),
          Program::Streams::terminal);
      host_->read_until("It is white's move");
    } else {
      host_ = std::make_unique<Program>(
          environment +
          fixture_.bridge(Words{"serve", "--http", "127.0.0.1:0", "--movetime", "600000"} +
                          options));
      await([&] { return host_->errors().find("Serving") != std::string::npos; });
      page_.emplace(page_port(*host_)).open_page();
      page_stop_.emplace(page_port(*host_)).open_stop();
    }
  }

  void start_move() {
    if (case_.from == From::gui) {
      seat_.emplace(fixture_.bridge()).send("uci");
      seat_->await("uciok");
    }
    if (is(Condition::blocked_terminal)) return host_->write("e4\r");
    if (case_.from == From::gui)
      return seat_->send(std::string("position startpos moves e2e4") +
                         (is(Condition::chatty_engine) ? ";go movetime 600000" : ""));
    if (case_.from == From::console) return seat_.emplace(fixture_.bridge({"play"})).send("e4");
    page_->ask(R"({"do":"play","move":"e4"})");
  }

  void cause_condition() {
    const std::string state = fixture_.files / "state/state.json";
    switch (case_.condition) {
      case Condition::healthy: return;
      case Condition::suspended_host: return host_->signal(SIGSTOP);
      case Condition::ctrl_z: began_ = Clock::now(); return host_->signal(SIGTSTP);
      case Condition::blocked_terminal: host_->write("\023board\r"); return device().let_run(0.3);
      case Condition::slow_disk:
        fixture_.files.write("slow", "");
        page_->send(R"({"do":"pause"})");
        return await([&] { return !contents_of(slow_).empty(); });
      case Condition::damaged_state:
        host_->signal(SIGKILL);
        host_->read_to_end();
        fixture_.files.write("state/state.json", "{\"version\":");
        return;
      case Condition::unwritable_state:
        host_->signal(SIGKILL);
        host_->read_to_end();
        std::filesystem::remove(state + ".new");
        std::filesystem::create_directory(state + ".new");  // Even root cannot write that.
        return;
      case Condition::pulled_cable:
        return seen([&] { device().noise = [](char) { return std::string(); }; });
      case Condition::upload:
        return page_->upload(R"({"do":"load","index":1000000})", repeated("1. e4 *\n", 500'000));
      case Condition::chatty_engine:
        fixture_.files.write("talk", "");
        return await([&] { return !std::filesystem::exists(talk_); });
      case Condition::long_game:
        seat_.emplace(fixture_.bridge());
        for (std::size_t rounds = 6000; rounds < 6006; ++rounds)
          seat_->send("ucinewgame;position startpos moves" +
                      repeated(" g1f3 g8f6 f3g1 f6g8", rounds));
        return device().let_run(0.5);
    }
  }

  StopResult stop() {
    if (case_.from == From::command) {
      const bool no_host = is(Condition::damaged_state) || is(Condition::unwritable_state);
      const Outcome outcome = test::run(fixture_.bridge(
          Words{"arm", "stop"} + (no_host ? Words{"--port", device().port()} : Words())));
      return {.words = outcome.output + outcome.errors, .succeeded = outcome.status == 0};
    }
    if (case_.from == From::page) {
      page_stop_->send(R"({"do":"stop"})");
      const boost::json::value reply = page_stop_->await("reply");
      return {.words = std::string(reply.at("text").as_string()),
              .succeeded = reply.at("done").as_bool()};
    }
    if (case_.from == From::console && is(Condition::blocked_terminal)) {
      host_->write("arm stop\r");
      return {};
    }
    seat_->send(case_.from == From::gui ? "setoption name Arm Stop" : "arm stop");
    // A piped console answers in turn, and this GUI would have to read all the chatter.
    if (is(Condition::chatty_engine)) return {};
    const std::string start = case_.from == From::gui ? "info string The arm " : "The arm ";
    std::string line;
    while (line.find("stop") == std::string::npos) line = seat_->await(start);
    return {.words = line};
  }

  StopCase case_;
  Words options_;
  BridgeFixture fixture_;
  std::string slow_ = fixture_.files / "slow";
  std::string talk_ = fixture_.files / "talk";

  Clock::time_point changed_at_;
  double changed_second_ = 0;
  bool lifting_ = false;
  RobotOnPort robot_{case_.robot, taught_draft(case_.robot), [this] { on_motion(); }};

  Clock::time_point began_;
  std::unique_ptr<Program> host_;
  std::optional<Program> seat_;
  std::optional<WebClient> page_;
  std::optional<WebClient> page_stop_;
};

}  // namespace

std::string StopCase::name() const {
  constexpr std::array places = {"the command", "the page", "the console", "a GUI"};
  constexpr std::array conditions = {"all well",
                                     "the host suspended",
                                     "Ctrl-Z at the daemon",
                                     "Ctrl-S on the host's terminal",
                                     "a slow disk",
                                     "no host and damaged state",
                                     "no host and unwritable state",
                                     "the cable pulled",
                                     "an upload of 4 MB",
                                     "a chatty engine",
                                     "games of 24,000 plies"};
  return "the " + robot + " robot, from " + places.at(static_cast<std::size_t>(from)) + ", with " +
         conditions.at(static_cast<std::size_t>(condition));
}

std::vector<StopCase> stop_cases() {
  const std::vector all = {From::command, From::page, From::console, From::gui};
  const std::map<Condition, std::vector<From>> places = {
      {Condition::healthy, all},
      {Condition::suspended_host, {From::command, From::console, From::gui}},
      {Condition::ctrl_z, {From::page}},
      {Condition::blocked_terminal, {From::command, From::console, From::gui}},
      {Condition::slow_disk, all},
      {Condition::damaged_state, {From::command, From::gui}},
      {Condition::unwritable_state, {From::command}},
      {Condition::pulled_cable, all},
      {Condition::upload, {From::command, From::page}},
      {Condition::chatty_engine, all},
      {Condition::long_game, {From::command, From::page}}};
  std::vector<StopCase> cases;
  for (const auto& [condition, froms] : places) {
    for (const From from : froms) cases.push_back({condition, from});
  }
  return cases;
}

StopResult try_stop(const StopCase& stop, const Words& options) {
  return StopTrial(stop, options).run();
}

}  // namespace ajeeb::test
