// Decides what a reading means in a live game, where the player can be asked. It has no side
// effects.
#pragma once

#include "bridge/games/current_game.hpp"
#include "bridge/robot/board_record.hpp"
#include "bridge/sensor/result_signal.hpp"
#include "bridge/sensor/tracker.hpp"

namespace ajeeb::sensor {

/// The facts that determine what the board may show next.
struct Situation {
  const games::Game& game;
  Layout believed{};   ///< What the board should show now.
  Layout last_seen{};  ///< What it showed before the first of the readings.
  /// The layout that a person has been asked to set up, if any.
  std::optional<Layout> asked;
  bool believed_is_known = true;  ///< If false, only `asked` or a new game is accepted.
  Bitboard objected;              ///< The squares reported as wrong since `last_seen`.

  games::MovedByHand people{};  ///< The sides whose moves people may make on the board.
  /// Whether moves on the board are entered. False while a GUI or a replay controls the game.
  bool may_play = false;
  bool may_correct = false;  ///< Whether the last move on the board may be replaced.
  bool may_begin = false;    ///< Whether setting up the pieces may start a new game.
  bool may_end = false;      ///< Whether the kings in the centre are a signal of the result.
  bool online = false;       ///< A move cannot be corrected once it has been entered.
  bool has_arm = false;      ///< A pawn may be left on the last rank for the arm to exchange.
};

struct Verdict {
  enum class Kind : std::uint8_t {
    shows,    ///< The board shows `layout`, and the game stays as it is.
    plays,    ///< Keep the game's first `kept` plies, and then play `moves`.
    begins,   ///< A new game is set up, from the FEN `start`.
    ends,     ///< The kings in the centre give the `signal` of the result.
    asks,     ///< `notice` offers the moves that match the reading.
    objects,  ///< `notice` says what is wrong.
  };

  /// How long the board must stay as it is before the game is changed.
  enum class Wait : std::uint8_t {
    none,
    for_a_pause,        ///< The player may have paused in the middle of one movement.
    for_a_second_piece  ///< The player may be reaching for the king, or for a piece to promote to.
  };

  Kind kind = Kind::shows;
  Layout layout = chess::empty_placement;
  std::size_t kept = 0;
  std::vector<std::string> moves;
  std::string start;  ///< Empty for the standard start position.
  std::optional<ResultSignal> signal;
  Wait wait = Wait::none;
  std::optional<robot::Notice> while_waiting;
  std::optional<robot::Notice> notice;
  std::vector<Layout> choices;  ///< What the board would show after each answer.
};

[[nodiscard]] Verdict judge(const Situation& situation, const Reading& reading);

/// The latest ply of `game` that has this layout, apart from a promoted pawn that has not been
/// exchanged yet. Only the last few plies are searched.
[[nodiscard]] std::optional<std::size_t> ply_showing(const games::Game& game, const Layout& layout);

/// The positions that the board is likeliest to show, the likeliest first.
[[nodiscard]] std::vector<Layout> expected_layouts(const Situation& situation);

/// A notice that those squares should be as `layout` has them.
[[nodiscard]] robot::Notice notice_of_squares(robot::Notice::Kind kind, Bitboard squares,
                                              const Layout& layout);

}  // namespace ajeeb::sensor
