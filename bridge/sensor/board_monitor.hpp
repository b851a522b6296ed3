#pragma once

#include "bridge/robot/board_keeper.hpp"
#include "bridge/sensor/board_sensor.hpp"
#include "bridge/sensor/tentative_moves.hpp"
#include "bridge/sensor/verdict.hpp"
#include "bridge/session/game_session.hpp"

namespace ajeeb::sensor {

/// Connects a sensor to the current game. It enters the moves that people make on the board, tells
/// them what is out of place, and tells the board keeper whether the board matches its record.
class BoardMonitor final : public robot::BoardCheck {
 public:
  struct Context {
    const games::CurrentGame& current_game;
    session::GameSession& session;
    /// Null unless an arm moves the pieces that the sensor watches.
    robot::BoardKeeper* arm;
    robot::Observer& observer;
  };

  BoardMonitor(platform::Scheduler& scheduler, const BoardSensor::Factory& make_sensor,
               Context context);
  ~BoardMonitor() override;

  /// From the first reading on, a person counts as present at the board, so the engine answers
  /// moves.
  void join_on_first_reading() { joins_on_reading_ = true; }
  /// To be called when the game or the arm's record may have changed.
  void on_change();
  /// A person has said what stands on the board. If they `overrule` the sensor, it learns from
  /// that.
  void set_confirmed_layout(const Layout& layout, bool overrule);

  [[nodiscard]] BoardSensor& sensor() { return *sensor_; }
  [[nodiscard]] State state() const;
  /// What the person should know or do now.
  [[nodiscard]] const std::optional<robot::Notice>& notice() const { return notice_; }
  /// Whether a move on the board is being held back, because it may not be finished.
  [[nodiscard]] bool is_waiting() const { return waiting_.running(); }
  /// What is believed to stand on the board.
  [[nodiscard]] const Layout& believed() const;

  void on_motion(bool moving) override;
  [[nodiscard]] bool needs_clear_view() const override { return sensor_->needs_clear_view(); }
  [[nodiscard]] Sight sight() const override;
  [[nodiscard]] Bitboard contradictions(const Layout& layout) const override;
  void confirm(const Layout& layout) override;

 private:
  void on_reading(const Reading& reading);
  void on_blocked();
  void on_fault(const std::string& cause);

  [[nodiscard]] Layout likeliest_unwatched(const Reading& first) const;
  [[nodiscard]] Situation situation() const;
  void review();
  void act_on(const Verdict& verdict);
  /// Returns false if the verdict's wait is over, or it has none.
  bool begin_waiting(const Verdict& verdict);
  void play(const Verdict& verdict);
  void end_game(const ResultSignal& signal);
  /// The promotion that has brought the board to `layout`, if the sensor does not recognise the new
  /// piece.
  [[nodiscard]] std::optional<Promotion> unconfirmed_promotion(const Layout& layout) const;
  void accept(const Layout& layout);
  [[nodiscard]] std::optional<robot::Notice> move_to_copy() const;
  void await_reading();
  /// Sets the notice, and reports it, once it has applied for `delay`.
  void set_notice(const std::optional<robot::Notice>& notice, platform::Milliseconds delay = {});
  void announce_change();

  Context context_;
  std::unique_ptr<BoardSensor> sensor_;
  platform::Timer reviewing_;
  platform::Timer noticing_;
  platform::Timer waiting_;     ///< Runs while the move on the board may not be finished.
  platform::Timer signalling_;  ///< Runs while the latest move could be half of a result's signal.

  Layout last_seen_;                 ///< The last layout that was seen beyond doubt.
  std::optional<Reading> evidence_;  ///< All readings since then, merged.
  Bitboard objected_;                ///< The squares reported as wrong since then.
  bool fresh_ = false;               ///< The evidence shows the board as it is now.
  bool blocked_ = false;
  bool moving_ = false;
  std::string fault_;
  Bitboard stuck_;

  /// Everything that a verdict depends on, apart from the evidence. If it changes, the evidence is
  /// judged again.
  struct Grounds {
    std::uint64_t revision = 0;
    Layout believed = chess::empty_placement;
    std::optional<Layout> asked;
    games::MovedByHand people{};
    bool may_begin = false;

    bool operator==(const Grounds&) const = default;
  };
  [[nodiscard]] Grounds grounds() const;
  std::optional<Grounds> judged_;
  bool agrees_ = false;  ///< The latest verdict was that the board is as believed.
  bool objects_ = false;
  std::vector<Layout> choices_;
  std::optional<Layout> last_entered_;  ///< The layout after the last move from the board.
  bool has_waited_ = false;             ///< The latest verdict's wait is over.
  bool shows_result_ = false;           ///< The kings have stood in the centre since `last_seen_`.

  std::optional<robot::Notice> notice_;
  bool joins_on_reading_ = false;
};

}  // namespace ajeeb::sensor
