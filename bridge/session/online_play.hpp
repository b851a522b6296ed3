#pragma once

#include "bridge/session/play_context.hpp"
#include "bridge/session/play_mode.hpp"

namespace ajeeb::session {

/// The connection to a server that referees online games.
class GameServer {
 public:
  virtual ~GameServer() = default;

  /// False if there is no account, or if the server has been out of reach for a long time.
  [[nodiscard]] virtual bool is_reachable() const = 0;
  /// Offers, accepts or claims a draw if `wanted`, and otherwise declines one. Throws InputError.
  virtual void send_draw(bool wanted) = 0;
  /// Throws InputError.
  virtual void send_resignation() = 0;
};

/// A game against someone on a server, which keeps the clocks and decides the result. A person's
/// move goes into the current game at once, where the server's client finds it and sends it.
class OnlinePlay final : public PlayMode {
 public:
  /// `on_begin` is called just before an online game replaces the current game.
  OnlinePlay(platform::Scheduler& scheduler, PlayContext& context, const SavedSession& saved,
             std::function<void()> on_begin);

  void play(const std::string& typed) override;
  void follow_board(std::size_t kept, const std::vector<std::string>& moves) override;
  void end_from_board(games::Ending ending) override;
  std::string draw(const Draw& request) override;
  void resign(std::optional<games::Side> side) override;
  void undo() override;
  void advise() override;
  [[nodiscard]] chess::ByColor<bool> sides_moved_by_people() const override {
    return context_.settings.sides();
  }
  [[nodiscard]] games::Tags roster() const override { return context_.game().roster(); }
  void add_to(Scene& scene) const override;
  void add_to(SavedSession& saved) const override;

  /// Present from the start of the search for a game until another game replaces that one.
  [[nodiscard]] const std::optional<OnlineSummary>& summary() const { return summary_; }
  [[nodiscard]] bool is_running() const { return summary_ && !summary_->over; }
  [[nodiscard]] const Lobby& lobby() const { return lobby_; }
  /// Throws InputError while an online game is being found or played. A game that has no clocks,
  /// or whose server is out of reach, may be left.
  void require_may_leave() const;
  void leave();

  // The server's client calls these.

  void set_server(GameServer& server) { server_ = &server; }
  /// Has the pieces set up for a game that is yet to be found. Throws InputError.
  void await_game(bool replace);
  void stop_awaiting();
  /// Makes the server's game the current game. Throws InputError.
  void show(const OnlineGame& online);
  void show_lobby(Lobby lobby);

 private:
  [[nodiscard]] bool is_awaiting() const { return summary_ && summary_->id.empty(); }
  void require_opponent() const;
  void require_persons_turn() const;
  void make_move(const std::string& move, games::MovedByHand by_hand);

  PlayContext& context_;
  std::function<void()> on_begin_;
  GameServer* server_ = nullptr;
  std::optional<OnlineSummary> summary_;
  Lobby lobby_;
  Clocks clocks_;
  Clocks first_move_;  ///< Counts down to the server's deadline for a first move.
  std::optional<games::Side> draw_offer_;
};

}  // namespace ajeeb::session
