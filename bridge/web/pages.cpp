#include "bridge/web/pages.hpp"

namespace ajeeb::web {

Pages::Pages(platform::EventLoop& loop, const host::StateFolder& folder, WithSockets with_sockets)
    : loop_(loop),
      with_sockets_(std::move(with_sockets)),
      client_(loop, folder,
              {.on_remark =
                   [this](const host::Remark& remark) {
                     // The page has its own words for notices, which come with the status.
                     if (remark.notices.empty()) broadcast(remark_message(remark.text));
                   },
               .on_lost = [this] { close_all(); },
               .on_scene =
                   [this](const session::Scene&) {
                     library_.on_scene();
                     broadcast(scene_message(), "scene");
                   },
               .on_status = [this] { broadcast(arm_message(), "arm"); },
               .on_arm_finished =
                   [this] { broadcast(topic_message("finished", "true"), "finished"); }}),
      library_(loop, folder.games(), client_),
      inbox_(loop) {
  client_.connect_alongside();
}

Sockets::Listener Pages::listener() {
  return {[this](Number page) { inbox_.post([this, page] { admit(page); }); },
          [this](Number page, PageMessage message) {
            inbox_.post([this, page, message = std::move(message)]() mutable {
              on_message(page, std::move(message));
            });
          },
          [this](Number page) { inbox_.post([this, page] { dismiss(page); }); }};
}

void Pages::admit(Number page) {
  pages_[page];
  if (!client_.try_connect()) return close_all();
  send(page, topic_message("release", "\"" AJEEB_VERSION "\""));
  send(page, topic_message("kinds", host::to_json(games::kinds())));
  client_.send(host::Watch{});
  client_.send(session::JoinGame{}, [this, page](const host::Reply&) {
    send(page, arm_message(), "arm");
    send(page, scene_message(), "scene");
  });
}

void Pages::dismiss(Number page) {
  pages_.erase(page);
  if (pages_.empty()) client_.send(host::Leave{});
}

void Pages::close_all() {
  for (const auto& entry : pages_)
    with_sockets_([page = entry.first](Sockets& sockets) { sockets.close(page); });
}

void Pages::on_message(Number page, PageMessage message) {
  if (message.upload) return read_upload(page, std::move(message));
  if (!message.fault.empty()) return send(page, reply_message(message.id, false, message.fault));
  if (message.for_library) {
    return library_.handle(*message.for_library,
                           [this, page, id = message.id](bool done, const std::string& text) {
                             send(page, reply_message(id, done, text));
                           });
  }
  client_.send(message.request, [this, page, id = message.id](const host::Reply& reply) {
    send(page, reply_message(id, reply.done, reply.text, reply.refusal));
  });
}

void Pages::read_upload(Number page, PageMessage message) {
  std::optional<platform::BackgroundJob>& reading = pages_.at(page).reading;
  if (reading) return send(page, reply_message(message.id, false, "another file is being read"));
  reading.emplace(loop_,
                  [this, page, message = std::move(message)](const platform::Post& post) mutable {
                    message.read_upload();
                    post([this, page, message] {
                      pages_.at(page).reading.reset();
                      on_message(page, message);
                    });
                  });
}

void Pages::send(Number page, std::string text, const std::string& topic) {
  with_sockets_([page, text = std::move(text), topic](Sockets& sockets) mutable {
    sockets.send(page, std::move(text), topic);
  });
}

void Pages::broadcast(std::string text, const std::string& topic) {
  with_sockets_([text = std::move(text), topic](Sockets& sockets) mutable {
    sockets.broadcast(Sockets::Kind::current_game, std::move(text), topic);
  });
}

std::string Pages::scene_message() const {
  return topic_message("scene", host::to_json(client_.scene()));
}

std::string Pages::arm_message() const {
  return topic_message("arm", host::to_json(client_.status()));
}

}  // namespace ajeeb::web
