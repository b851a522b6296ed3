#include "bridge/web/pages.hpp"

#include "bridge/host/message_json.hpp"
#include "bridge/platform/serial_port.hpp"
#include "bridge/players/commentary.hpp"

namespace ajeeb::web {
namespace {

/// A page shows the engine's values and refusals from the scene, so it needs no remark about them.
bool is_shown_with_game(std::string_view remark) {
  return remark.starts_with(players::engine_says) &&
         players::is_commentary(remark.substr(players::engine_says.size()));
}

std::string scene_message(const session::Scene& scene) {
  return topic_message("scene", boost::json::value_from(scene));
}

}  // namespace

Pages::Pages(platform::EventLoop& loop, const host::StateFolder& folder, WithSockets with_sockets)
    : with_sockets_(std::move(with_sockets)),
      client_(
          loop, folder,
          {.on_remark =
               [this](const host::Remark& remark) {
                 // Notices also come with the status, and the page words them itself.
                 if (remark.notices.empty() && !is_shown_with_game(remark.text))
                   broadcast(topic_message(
                       "remark", boost::json::value(platform::with_short_port_names(remark.text))));
               },
           .on_lost = [this] { close_all(); },
           .on_scene =
               [this](const session::Scene& before) {
                 library_.on_scene();
                 const auto [scene, topic] = scene_updates_.next(before, client_.scene());
                 broadcast(scene_message(scene), topic);
               },
           .on_status = [this] { broadcast(arm_message(), "arm"); },
           .on_arm_finished = [this] { broadcast(topic_message("finished", true), "finished"); }}),
      library_(loop, folder.games(), client_),
      inbox_(loop) {
  client_.connect_alongside();
}

Sockets::Listener Pages::listener() {
  return {[this](Number page) { inbox_.post([this, page] { admit(page); }); },
          [this](Number page, PageMessage message) {
            inbox_.post([this, page, message = std::move(message)] { on_message(page, message); });
          },
          [this](Number page) { inbox_.post([this, page] { dismiss(page); }); }};
}

void Pages::admit(Number page) {
  pages_.insert(page);
  if (!client_.try_connect()) return close_all();
  send(page, topic_message("release", AJEEB_VERSION));
  send(page, topic_message("kinds", boost::json::value_from(games::kinds())));
  client_.send(host::Watch{});
  client_.send(session::JoinGame{}, [this, page](const host::Reply&) {
    send(page, arm_message(), "arm");
    send(page, scene_message(client_.scene()));
    scene_updates_.end_run(client_.scene());
  });
}

void Pages::dismiss(Number page) {
  pages_.erase(page);
  if (!pages_.empty()) return;
  library_.cancel_jobs();
  client_.send(host::Leave{});
}

void Pages::close_all() {
  for (const Number page : pages_) with_sockets_([page](Sockets& sockets) { sockets.close(page); });
}

void Pages::on_message(Number page, const PageMessage& message) {
  const auto respond = [this, page, id = message.id](const host::Reply& reply) {
    const std::string text = reply.done ? reply.text : platform::with_short_port_names(reply.text);
    send(page, reply_message({id, reply.done, text, reply.refusal}));
  };
  if (message.for_library) return library_.handle(*message.for_library, respond);
  client_.send(message.request, respond);
}

void Pages::send(Number page, std::string text, const std::string& topic) {
  with_sockets_([page, text = std::move(text), topic](Sockets& sockets) mutable {
    sockets.send(page, std::move(text), topic);
  });
}

void Pages::broadcast(std::string text, const std::string& topic) {
  with_sockets_([text = std::move(text), topic](Sockets& sockets) mutable {
    sockets.broadcast(Sockets::Kind::game, std::move(text), topic);
  });
}

std::string Pages::arm_message() const {
  host::Status status = client_.status();
  status.fault = platform::with_short_port_names(status.fault);
  status.message = platform::with_short_port_names(status.message);
  for (robot::Notice& notice : status.notices)
    notice.detail = platform::with_short_port_names(notice.detail);
  return topic_message("arm", boost::json::value_from(status));
}

}  // namespace ajeeb::web
