#pragma once

// What passes over the control socket, as one line of JSON each. Nothing that a guest sends names a
// program, a file or a port.

#include <variant>

#include "bridge/arm/activity.hpp"
#include "bridge/host/settings.hpp"
#include "bridge/table/table.hpp"

namespace ajeeb::host {

enum class Verb : std::uint8_t {
  status,
  watch,
  show,
  leave,
  stop,
  resume,
  park,
  reset,
  move,
  sync,
  test
};

/// A seat's game, to be put on the table.
struct Showing {
  table::Seat seat = table::Seat::gui;
  table::GameRecord game;
  table::Hands hands{};
  bool replace = false;  ///< It may end another's unfinished game.
  bool doubt = false;    ///< The seat has played on without the arm.
};

struct Request {
  Verb verb = Verb::status;
  std::string text;  ///< The move for `move`; the FEN, if any, for `sync`; the square for `test`.
  Showing showing;   ///< For `show`.
};

struct Status {
  std::string fen;
  std::string board;
  std::string slots;  ///< As Storage writes them.
  arm::Activity arm = arm::Activity::offline;
  std::string port;
  std::size_t behind = 0;  ///< Plies that the arm has yet to make.
  std::string message;     ///< What the person should know or do now.
  std::string fault;       ///< Why the arm cannot be reached.
  bool settled = true;     ///< Nothing more will happen by itself.
  int mishaps = 0;         ///< What the simulated arm has done that a real one must not.

  bool operator==(const Status&) const = default;
};

/// The host's first message, sent again if its settings change.
struct Welcome {
  Settings settings;
  bool daemon = false;  ///< It was started to host, rather than happening to come first.
  table::Seat owner = table::Seat::gui;
  table::GameRecord game;
};

/// Each request gets one, in order.
struct Reply {
  bool done = false;
  std::string text;  ///< The answer, or the cause of the refusal.
  Status status;
};

/// Something that the person should read.
struct Notice {
  std::string text;
};

/// A `Status` comes at each change, to those who `watch`.
using Message = std::variant<Welcome, Reply, Notice, Status>;

/// With the line feed.
[[nodiscard]] std::string encode(const Request& request);
[[nodiscard]] std::string encode(const Message& message);
/// Both throw InputError.
[[nodiscard]] Request decode_request(std::string_view line);
[[nodiscard]] Message decode_message(std::string_view line);

/// What `status --json` prints.
[[nodiscard]] std::string to_public_json(const Status& status);

}  // namespace ajeeb::host
