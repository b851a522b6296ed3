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
/// In a fast game the oldest are dropped.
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
              {.on_remark = [this](const host::Remark& remark) { pass_on(remark); },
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
  // Nobody means a hit that was made while the table was not listening.
  old_hits_wait_ = true;
  time_to_repair_ = time_between_tries;
  server_->ask({"events.clear()", hits_request}, [this](const std::vector<std::string>& replies) {
    note_hits(replies);
    find_place();
  });
}

// The server may have another world by now, so even a saved place is looked at again.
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

void World::wait_for_room(const std::string& trouble) {
  if (trouble != trouble_) server_->ask(chat_requests("This world " + trouble + '.'));
  report(trouble);
  next_step_.start(time_between_surveys, [this] { find_place(); });
}

void World::build_at(Point origin, bool bring_player) {
  try {
    origins_.keep(name_, origin);
  } catch (const std::runtime_error& error) {
    report(std::string("gets no board until its place can be saved: ") + error.what());
    return next_step_.start(time_between_tries, [this] { find_place(); });
  }
  client_.send(session::JoinGame{}, [this, origin, bring_player,
                                     server = std::weak_ptr(server_)](const host::Reply&) {
    if (server.expired()) return;
    trouble_.clear();
    builder_.emplace(origin);
    const std::string place =
        fmt::format("The board is at {}. It takes up the space from {} to {}.", to_text(origin),
                    to_text(builder_->site().from), to_text(builder_->site().to));
    log::info("Minecraft at " + name_ + ": " + place);
    server_->ask(chat_requests(place));
    draw();
    // The plinth would bury them, or be out of their reach.
    if (bring_player) server_->ask({"player.setTile(" + to_text(builder_->threshold()) + ')'});
    say("Hit a piece with an iron sword, and then a square. " + standing(client_.scene()));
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

void World::report(const std::string& trouble) {
  if (std::exchange(trouble_, trouble) != trouble)
    log::info("Minecraft at " + name_ + ' ' + trouble + '.');
}

void World::draw() {
  std::vector<std::string> requests;
  for (const Fill& fill : builder_->draw(move_input_.picture(client_.scene())))
    requests.push_back(request_for(fill));
  server_->insist(requests);
  unseen_ = false;
  if (!server_->take_refusal() || repair_.running()) return;
  report("refuses to set some blocks. The board will be built again");
  repair_.start(time_to_repair_ *= 2, [this] { builder_->forget(); });
}

void World::exchange() {
  server_->ask({hits_request}, [this](const std::vector<std::string>& replies) {
    note_hits(replies);
    take_hits();
    draw();
    if (!chat_.empty()) server_->ask({chat_.begin(), chat_.end()});
    chat_.clear();
    next_step_.start(time_between_rounds, [this] { exchange(); });
  });
}

void World::note_hits(const std::vector<std::string>& replies) {
  if (replies.empty() || std::exchange(old_hits_wait_, false) || unseen_) return;
  for (const Point& hit : parse_hits(replies.back())) {
    if (hits_.size() < most_hits_waiting) hits_.push_back(hit);
  }
}

// A hit is judged only once the move before it has been answered.
void World::take_hits() {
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
    scene.opponent.fault.empty() ? say(standing(scene)) : ask(session::StartEngine{});
  }
}

void World::on_scene(const session::Scene& before) {
  const session::Scene& scene = client_.scene();
  if (scene.offered != before.offered || scene.revision != before.revision) move_input_.clear();
  // Only someone who plays both sides can foresee the position after their own move.
  if (scene.revision != before.revision &&
      (!client_.has_replies_due() || scene.turn != session::Turn::person)) {
    hits_.clear();
    unseen_ = true;
  }
  const session::SceneChange scene_change = find_scene_change(before, scene);
  for (const session::Entry& entry : scene_change.played) say(entry.report);
  const bool pressed =
      !scene.offered.empty() && (!scene.view.checked.empty() || !scene.view.constraint.empty());
  if (scene_change.rewritten || scene_change.ended ||
      scene.opponent.fault != before.opponent.fault || (!scene_change.played.empty() && pressed)) {
    say(standing(scene));
  } else if (!scene_change.played.empty() && !scene.view.checked.empty()) {
    say("Check!");
  }
}

void World::ask(const session::Request& request) {
  client_.send(request, [this](const host::Reply& reply) {
    if (!reply.done) say(text::sentence(reply.text));
  });
}

// The chat takes no commands.
void World::pass_on(const host::Remark& remark) {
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
