#include "bridge/controllers/grbl/link.hpp"

#include "bridge/platform/lines.hpp"

namespace ajeeb::controllers::grbl {
namespace {

using platform::Milliseconds;

/// GRBL's documentation asks for at most five queries a second.
constexpr Milliseconds query_period{200};
/// Opening the port resets an Uno, which then takes up to three seconds to start.
constexpr int queries_to_boot = 20;
constexpr int most_unanswered_queries = 30;
constexpr int queries_to_home = 900;
constexpr Milliseconds reopening_period{2000};

}  // namespace

void Link::start() {
  if (!std::exchange(started_, true)) timer_.start({}, [this] { connect(); });
}

void Link::connect() {
  const auto on_line = [this](const std::string& line) {
    const std::optional<Report> report = parse_report(line);
    if (is_welcome(line) || parse_code(line, "ALARM")) polls_unanswered_ = 0;
    if (!report) return listener_.on_line(line);
    polls_unanswered_ = 0;
    answered_ = true;
    listener_.on_report(*report);
  };
  try {
    channel_ = platform::open_in_lines(open_, {on_line, [this](const std::string& cause) {
                                                 lose("its port was closed (" + cause + ")");
                                               }});
  } catch (const std::runtime_error& error) {
    return lose(error.what());
  }
  polls_unanswered_ = 0;
  answered_ = false;
  timer_.cancel();
  ask_for_report();
}

void Link::write(std::string_view bytes) {
  if (!channel_) return;
  channel_->write(bytes);
  if (!timer_.running()) timer_.start(query_period, [this] { poll(); });
}

void Link::send(char byte) {
  write({&byte, 1});
  ask_for_report();
}

void Link::ask_for_report() { write({&status_query, 1}); }

void Link::poll() {
  if (answered_ && !listener_.wants_reports()) return;
  if (++polls_unanswered_ > (listener_.is_homing() ? queries_to_home : most_unanswered_queries))
    return lose(answered_ ? "it has stopped answering"
                          : "nothing answers on its port. Has GRBL 1.1 been flashed?");
  // After a limit alarm, GRBL is silent until it is reset.
  if (!answered_ && polls_unanswered_ == queries_to_boot) write({&soft_reset, 1});
  ask_for_report();
}

void Link::lose(const std::string& cause) {
  channel_.reset();
  timer_.start(reopening_period, [this] { connect(); });
  listener_.on_lost(cause);
}

}  // namespace ajeeb::controllers::grbl
