#include "bridge/minecraft/world.hpp"

#include <fmt/core.h>

#include "bridge/minecraft/find_origin.hpp"
#include "bridge/net/tcp.hpp"
#include "bridge/platform/log.hpp"

namespace ajeeb::minecraft {
namespace {

constexpr platform::Milliseconds time_between_rounds{80};
constexpr platform::Milliseconds time_between_tries{1000};
constexpr platform::Milliseconds time_between_surveys{5000};
constexpr std::size_t most_hits_waiting = 64;
constexpr const char* hits_request = "events.block.hits()";
/// In a fast game, the oldest chat lines beyond this number are dropped.
constexpr std::size_t most_chat_waiting = 12;

}  // namespace

World::World(platform::EventLoop& loop, const host::StateFolder& folder, Destination destination)
    : loop_(loop),
      destination_(std::move(destination)),
      name_(fmt::format("{}:{}", destination_.host, destination_.port)),
      origins_(folder.path() / "minecraft.json"),
      next_step_(loop),
      repair_(loop),
      client_(loop, folder,
              {.on_remark = [this](const host::Remark& remark) { post_remark(remark); },
               .on_scene = [this](const session::Scene& before) { on_scene(before); }}) {
  client_.connect_alongside();
  connect();
}

void World::connect() {
  server_ = std::make_shared<Connection>(
      loop_,
      [this](platform::Receiver receiver) {
        return net::dial(loop_, destination_.host, destination_.port, std::move(receiver));
      },
      [this](const std::string& cause) { on_end(cause); });
  // Hits that were made while the bridge was disconnected were not meant as moves.
  has_old_hits_ = true;
  time_to_repair_ = time_between_tries;
  server_->ask({"events.clear()", hits_request}, [this](const std::vector<std::string>& replies) {
    queue_hits(replies);
    find_place();
  });
}

// The server may have loaded another world, so even a saved position is checked again.
void World::find_place() {
  const std::optional<Point> known = destination_.origin ? destination_.origin : origins_.on(name_);
  if (!known) return build_before_player();
  look_for_board(*server_, *known, [this, origin = *known](bool stands) {
    stands ? build_at(origin, false) : build_if_free(origin);
  });
}

void World::build_if_free(Point origin) {
  find_free_air(*server_, origin, [this, origin](std::optional<Point> free) {
    if (free == origin) return build_at(origin, false);
    if (!destination_.origin) return build_before_player();
    const Fill site = BoardBuilder(origin).site();
    wait_for_room(fmt::format(
        "has no room for the board at {}. Clear the blocks from {} to {}, or choose another "
        "origin{}",
        to_text(origin), to_text(site.from), to_text(site.to),
        free ? ", such as " + to_text(*free) : ""));
  });
}

void World::build_before_player() {
  find_player(*server_, [this](std::optional<Point> player) {
    if (!player) {
      report("has no player yet. The board will be built where the first one stands");
      return next_step_.start(time_between_tries, [this] { build_before_player(); });
    }
    find_free_air(
        *server_, BoardBuilder::origin_before(*player), [this](std::optional<Point> free) {
          free ? build_at(*free, true)
               : wait_for_room("has no room for the board above the player. Walk to open ground");
        });
  });
}

void World::wait_for_room(const std::string& problem) {
  if (problem != problem_) server_->ask(chat_requests("This world " + problem + '.'));
  report(problem);
  next_step_.start(time_between_surveys, [this] { find_place(); });
}

void World::build_at(Point origin, bool bring_player) {
  try {
    origins_.keep(name_, origin);
  } catch (const std::runtime_error& error) {
    report(std::string("has no board yet, because the board's position cannot be saved: ") +
           error.what());
    return next_step_.start(time_between_tries, [this] { find_place(); });
  }
  client_.send(session::JoinGame{}, [this, origin, bring_player,
                                     server = std::weak_ptr(server_)](const host::Reply&) {
    if (server.expired()) return;
    problem_.clear();
    builder_.emplace(origin);
    const std::string place =
        fmt::format("The board is at {}. It takes up the space from {} to {}.", to_text(origin),
                    to_text(builder_->site().from), to_text(builder_->site().to));
    log::info("Minecraft at " + name_ + ": " + place);
    server_->ask(chat_requests(place));
    draw();
    // Otherwise the platform could bury the player, or be out of their reach.
    if (bring_player)
      server_->ask({"player.setTile(" + to_text(builder_->player_position()) + ')'});
    say("Hit a piece with an iron sword, and then a square. " + status_text(client_.scene()));
    exchange();
  });
}

void World::on_end(const std::string& cause) {
  report("cannot be reached: " + cause + ". The bridge keeps trying");
  client_.send(host::Leave{});
  builder_.reset();
  repair_.cancel();
  move_input_.clear();
  hits_.clear();
  chat_.clear();
  server_.reset();
  next_step_.start(time_between_tries, [this] { connect(); });
}

void World::report(const std::string& problem) {
  if (std::exchange(problem_, problem) != problem)
    log::info("Minecraft at " + name_ + ' ' + problem + '.');
}

void World::draw() {
  std::vector<std::string> requests;
  for (const Fill& fill : builder_->draw(move_input_.picture(client_.scene())))
    requests.push_back(request_for(fill));
  server_->send_with_retries(requests);
  board_is_stale_ = false;
  if (!server_->take_refusal() || repair_.running()) return;
  report("refuses to set some blocks. The board will be built again");
  repair_.start(time_to_repair_ *= 2, [this] { builder_->forget(); });
}

void World::exchange() {
  server_->ask({hits_request}, [this](const std::vector<std::string>& replies) {
    queue_hits(replies);
    handle_hits();
    draw();
    if (!chat_.empty()) server_->ask({chat_.begin(), chat_.end()});
    chat_.clear();
    next_step_.start(time_between_rounds, [this] { exchange(); });
  });
}

void World::queue_hits(const std::vector<std::string>& replies) {
  if (replies.empty() || std::exchange(has_old_hits_, false) || board_is_stale_) return;
  for (const Point& hit : parse_hits(replies.back())) {
    if (hits_.size() < most_hits_waiting) hits_.push_back(hit);
  }
}

// Each hit waits for the reply to the previous move, since that move changes what it means.
void World::handle_hits() {
  while (!hits_.empty() && !client_.has_replies_due()) {
    const Point block = hits_.front();
    hits_.pop_front();
    on_hit(block);
  }
}

void World::on_hit(Point block) {
  const session::Scene& scene = client_.scene();
  if (const auto square = builder_->square_at(block)) {
    const MoveInput::Outcome outcome = move_input_.hit(*square, scene);
    say(outcome.chat);
    if (!outcome.move.empty()) ask(session::PlayMove{outcome.move, scene.revision});
  } else if (builder_->is_on_rim(block)) {
    if (!scene.view.result.empty()) return ask(session::NewGame{.revision = scene.revision});
    scene.opponent.fault.empty() ? say(status_text(scene)) : ask(session::StartEngine{});
  }
}

void World::on_scene(const session::Scene& before) {
  const session::Scene& scene = client_.scene();
  if (scene.offered != before.offered || scene.revision != before.revision) move_input_.clear();
  // Only someone who plays both sides can foresee the position after their own move.
  if (scene.revision != before.revision &&
      (!client_.has_replies_due() || scene.turn != session::Turn::person)) {
    hits_.clear();
    board_is_stale_ = true;
  }
  const session::SceneChange scene_change = find_scene_change(before, scene);
  for (const session::Entry& entry : scene_change.played) say(entry.report);
  const bool must_respond =
      !scene.offered.empty() && (!scene.view.checked.empty() || !scene.view.constraint.empty());
  if (scene_change.rewritten || scene_change.ended ||
      scene.opponent.fault != before.opponent.fault ||
      (!scene_change.played.empty() && must_respond)) {
    say(status_text(scene));
  } else if (!scene_change.played.empty() && !scene.view.checked.empty()) {
    say("Check!");
  }
}

void World::ask(const session::Request& request) {
  client_.send(request, [this](const host::Reply& reply) {
    if (!reply.done) say(text::sentence(reply.text));
  });
}

// The chat accepts no commands, so prompts must be answered elsewhere.
void World::post_remark(const host::Remark& remark) {
  for (const std::string_view line : text::split(remark.text, '\n')) say(std::string(line));
  if (std::any_of(remark.notices.begin(), remark.notices.end(),
                  [](const robot::Notice& notice) { return !notice.answers().empty(); }))
    say("Answer on the web page, or with 'ajeeb-bridge arm' in a terminal.");
}

void World::say(const std::string& text) {
  if (!builder_) return;
  for (const std::string& request : chat_requests(text)) chat_.push_back(request);
  while (chat_.size() > most_chat_waiting) chat_.pop_front();
}

}  // namespace ajeeb::minecraft
