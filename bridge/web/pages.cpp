#include "bridge/web/pages.hpp"

#include "bridge/web/page_message.hpp"

namespace ajeeb::web {

Pages::Pages(platform::EventLoop& loop, const host::StateFolder& folder)
    : guest_(loop, folder,
             {.on_notice = [this](const std::string& notice) { broadcast(notice_message(notice)); },
              .on_scene = [this](const match::Scene&) { broadcast(scene_message(), "scene"); },
              .on_status = [this] { broadcast(arm_message(), "arm"); }}) {
  guest_.accompany();
}

void Pages::admit(const platform::WebServer::Accept& accept) {
  const Number page = ++admitted_;
  pages_[page].socket = accept({[this, page](const std::string& text) { on_message(page, text); },
                                [this, page](const std::string&) { dismiss(page); }});
  send(page, topic_message("release", "\"" AJEEB_VERSION "\""));
  send(page, topic_message("kinds", host::to_json(table::kinds())));
  guest_.send({host::Verb::watch});
  guest_.send(host::request_for({match::Action::attend}), [this, page](const host::Reply&) {
    send(page, arm_message(), "arm");
    send(page, scene_message(), "scene");
  });
}

void Pages::dismiss(Number page) {
  pages_.erase(page);
  if (pages_.empty()) guest_.send({host::Verb::leave});
}

void Pages::on_message(Number page, const std::string& text) {
  PageMessage message = read_page_message(text);
  const auto reply = [this, page, id = message.id](bool done, const std::string& answer) {
    send(page, reply_message(id, done, answer));
  };
  const bool needed_stop = message.request.verb == host::Verb::stop &&
                           guest_.status().arm != arm::Activity::halted &&
                           guest_.status().port != host::no_port;
  if (!pages_.at(page).rate.admits() && !needed_stop)
    return reply(false, "the page sends too many requests; wait a moment");
  message.read_upload();
  if (!message.fault.empty()) return reply(false, message.fault);
  guest_.send(message.request,
              [reply](const host::Reply& answer) { reply(answer.done, answer.text); });
}

void Pages::send(Number page, std::string text, const std::string& topic) {
  if (pages_.contains(page))
    pages_.at(page).socket->send(std::make_shared<const std::string>(std::move(text)), topic);
}

void Pages::broadcast(std::string text, const std::string& topic) {
  const auto shared = std::make_shared<const std::string>(std::move(text));
  for (const auto& [number, page] : pages_) page.socket->send(shared, topic);
}

std::string Pages::scene_message() const {
  return topic_message("scene", host::to_json(guest_.scene()));
}

std::string Pages::arm_message() const {
  return topic_message("arm", host::to_json(guest_.status()));
}

}  // namespace ajeeb::web
