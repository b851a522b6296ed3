#pragma once

#include "bridge/host/messages.hpp"
#include "bridge/web/library_request.hpp"

namespace ajeeb::web {

/// What a page sends, such as {"id":7,"do":"play","move":"e2e4","revision":3}. Only what is listed
/// in page_message.cpp can be said, and none of that names a program of this machine, or a file or
/// a port that the page was not offered. With "load", "list", "review" or "play-on", a zero byte
/// and the contents of a file follow the JSON.
struct PageMessage {
  std::int64_t id = 0;  ///< Comes back with the reply.
  host::Request request;
  std::optional<LibraryRequest> for_library;  ///< If this is set, there is no `request`.
  std::string fault;                          ///< Why it is no request, if it is not.

  struct Upload {
    std::string name;
    int index = 1;
    std::string bytes;
  };
  std::optional<Upload> upload;

  /// Turns the upload into the request's game. That takes time, so it has a thread of its own.
  void read_upload();
};

[[nodiscard]] PageMessage read_page_message(std::string_view text);

// What a page is sent.
[[nodiscard]] std::string reply_message(std::int64_t id, bool done, const std::string& text,
                                        const std::optional<robot::Notice>& refusal = {});
[[nodiscard]] std::string remark_message(const std::string& text);
/// `json` under the name `topic`.
[[nodiscard]] std::string topic_message(const std::string& topic, const std::string& json);

}  // namespace ajeeb::web
