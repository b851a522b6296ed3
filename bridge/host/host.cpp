#include "bridge/host/host.hpp"

#include "bridge/platform/log.hpp"
#include "bridge/platform/overloaded.hpp"
#include "engine/chess/fen.hpp"
#include "engine/text/errors.hpp"
#include "engine/text/words.hpp"

namespace ajeeb::host {
namespace {

/// The arm must not take over the pieces of someone who is in the middle of moving their own.
bool played_by_hand(const SavedState& state, const games::Game& game) {
  return state.owner == games::GameOwner::people && games::is_unfinished(game) &&
         state.by_hand.value_or(games::MovedByHand{}) != games::MovedByHand{};
}

}  // namespace

Host::Host(platform::Scheduler& scheduler, StateFolder folder, Settings settings,
           Callbacks callbacks)
    : scheduler_(scheduler),
      folder_(std::move(folder)),
      settings_(std::move(settings)),
      callbacks_(std::move(callbacks)),
      state_(folder_.load()),
      current_game_(games::make_game(state_.game), state_.owner),
      archive_(folder_.games(), current_game_.game(), state_.pgn_name),
      saver_(scheduler, folder_, state_, archive_,
             {callbacks_.worker, [this] { return arm_in_use().real(); },
              [this](const std::string& message) { tell(message); }}),
      session_(scheduler, current_game_, state_.game_settings,
               {settings_.arm_plays == ArmPlays::engine || state_.own_pieces ||
                    played_by_hand(state_, current_game_.game()),
                state_.own_pieces},
               {state_.clocks, state_.online, state_.is_loaded},
               {callbacks_.engines,
                [this](std::unique_ptr<games::Game> game, games::MovedByHand by_hand, bool doubt,
                       games::GameIdentity identity) {
                  put_game(std::move(game), by_hand, doubt, identity);
                },
                [this](const std::string& message) { tell(message); },
                [this] {
                  note_session();
                  on_change();
                }}),
      lichess_(scheduler, current_game_, session_, state_.seek_withdrawn,
               {callbacks_.http, [this](const std::string& message) { tell(message); },
                [this] { return !board_is_busy(); }, [this] { return arm_seconds(); }}),
      following_(scheduler),
      noting_clock_(scheduler) {
  current_game_.add(archive_);
  set_up_robot();
  saver_.take_as_saved();
}

// These change with time alone, so they are brought up to date for the saver's last write.
Host::~Host() {
  if (session_.runs_own_clock() || lichess_.seek_withdrawn()) note_session();
}

void Host::set_up_robot(bool teaching) {
  teacher_.reset();
  sensor_setup_.reset();
  robot_setup_.reset();
  robot_setup_ = std::make_unique<RobotSetup>(
      scheduler_, teaching ? ArmSettings{std::string(no_port)} : settings_.arm,
      [this](const std::string& device) { return arm_port_.wrap(callbacks_.find_port(device)); },
      current_game_, state_, static_cast<robot::Observer&>(*this));
  if (!teaching) set_up_sensor();
}

void Host::set_up_sensor() {
  if (!SensorSetup::is_wanted(settings_)) return;
  sensor_setup_ = std::make_unique<SensorSetup>(
      scheduler_, settings_, callbacks_.sensor_devices,
      SensorSetup::Context{current_game_, session_, *robot_setup_, state_, *this, arm_port_.tap()});
}

Status Host::status() const {
  Status status = robot_setup_->status();
  if (sensor_setup_) sensor_setup_->add_to(status);
  if (teacher_) teacher_->add_to(status);
  return status;
}

void Host::confirm_stop() {
  teacher_ ? teacher_->jog_controller().confirm_stop() : robot_setup_->confirm_stop();
}

void Host::serve() {
  daemon_ = true;
  if (sensor_setup_) sensor_setup_->monitor().seat_people();
  if (robot::BoardKeeper* const keeper = robot_setup_->keeper()) {
    note_real_arm();
    keeper->start_and_wake();
  } else if (const std::vector<robot::Notice> notices = status().notices; !notices.empty()) {
    notify(notices);
  }
}

void Host::change_arm(const ArmSettings& settings) {
  if (std::exchange(settings_.arm, settings) == settings) return;
  set_up_robot();
  callbacks_.broadcast(welcome());
  callbacks_.on_change();
}

bool Host::connecting() {
  return robot_setup_->keeper() != nullptr && robot_setup_->keeper()->connecting();
}

void Host::note_real_arm() {
  if (!settings_.arm.real() || robot_setup_->keeper() == nullptr) return;
  state_.last_arm = {settings_.arm.port, settings_.arm.calibration};
  if (const std::string caution = robot_setup_->take_caution(); !caution.empty()) tell(caution);
}

Welcome Host::welcome() const { return {settings_, daemon_}; }

std::string Host::handle(games::ClientId client_id, const Request& request) {
  if (const auto* const asked = std::get_if<session::Request>(&request))
    return session_.handle(client_id, *asked);
  if (const auto* const command = std::get_if<ArmCommand>(&request)) {
    std::string answer = teacher_ ? command_teacher(*command) : command_arm(*command);
    log::detail(answer);
    return answer;
  }
  if (const auto* const command = std::get_if<SensorCommand>(&request)) {
    if (!sensor_setup_) throw InputError("there is no sensor at this table");
    std::string answer = sensor_setup_->handle(*command);
    if (std::holds_alternative<SetCorners>(*command)) on_change();
    return answer;
  }
  if (const auto* const command = std::get_if<TeachCommand>(&request)) return teach(*command);
  if (const auto* const asked = std::get_if<lichess::Request>(&request)) {
    std::string answer = lichess_.handle(*asked);
    if (std::holds_alternative<lichess::FindGame>(*asked)) seeker_ = client_id;
    return answer;
  }
  if (std::holds_alternative<GetSketch>(request)) return robot_setup_->sketch();
  if (const auto* const update = std::get_if<GameUpdate>(&request)) show(client_id, *update);
  if (std::holds_alternative<Leave>(request)) {
    if (seeker_ == client_id) lichess_.handle(lichess::StopLooking{});
    current_game_.leave(client_id);
    session_.leave(client_id);
  }
  return "";
}

// A command to the arm is answered only once its effect is on disk.
void Host::settle(const Request& request, const OnSettled& reply) {
  const auto* const command = std::get_if<ArmCommand>(&request);
  if (command == nullptr) return reply(std::nullopt);
  saver_.save(
      [this, reply, resumes = command->is<Resume>()](const std::optional<std::string>& failure) {
        if (resumes && status().arm == robot::Activity::halted) {
          const Status now = status();
          return reply(Failure{now.message, now.notices.at(0)});
        }
        if (failure) return reply(Failure{"that was done, but cannot be saved: " + *failure});
        reply(std::nullopt);
      });
}

std::string Host::command_arm(const ArmCommand& command) {
  note_real_arm();
  const auto keeper = [this] { return &robot_setup_->required_keeper(); };
  return std::visit(
      Overloaded{[&](Stop) {
                   robot_setup_->stop();
                   saver_.save();
                   return std::string("A stop was asked for.");
                 },
                 [&](Resume) { return resume(); }, [&](Park) { return keeper()->park(); },
                 [&](Pause) { return keeper()->pause(); }, [&](Reset) { return keeper()->reset(); },
                 [&](const Sync& stated) { return sync(stated); },
                 [&](SyncSlots) { return keeper()->sync_slots(); },
                 [&](TestSquare test) { return keeper()->test(test.square); },
                 [&](const AddMove& missed) { return add_move(missed.move); }},
      command.action);
}

// A person's word on the board holds against the sensor's, too.
std::string Host::sync(const Sync& sync) {
  const std::optional<games::Layout> stated =
      sync.placement.empty() ? std::nullopt : std::optional(games::parse_layout(sync.placement));
  if (sensor_setup_ && !sensor_setup_->checks_arm()) {
    const games::Layout board = stated.value_or(current_game_.game().now().layout);
    sensor_setup_->monitor().set_confirmed_layout(board, true);
    if (!settings_.arm.simulated()) return "The board is taken to be " + chess::to_fen(board) + ".";
  }
  robot::BoardKeeper& keeper = robot_setup_->required_keeper();
  std::string answer = keeper.sync(stated);
  if (sensor_setup_ && sensor_setup_->checks_arm())
    sensor_setup_->monitor().set_confirmed_layout(keeper.record().believed, true);
  return answer;
}

// The sensor may not have seen one piece changed for another.
std::string Host::resume() {
  robot::BoardKeeper& keeper = robot_setup_->required_keeper();
  const bool supplies_pieces = keeper.record().asking && !keeper.record().halt;
  std::string answer = keeper.resume();
  if (supplies_pieces && sensor_setup_ && sensor_setup_->checks_arm())
    sensor_setup_->monitor().set_confirmed_layout(keeper.record().believed, false);
  return answer;
}

void Host::show(games::ClientId client_id, const GameUpdate& update) {
  session_.require_offline();
  if (update.game.moves.size() > games::most_plies) throw InputError(games::too_long_a_game());
  std::unique_ptr<games::Game> game =
      update.continues ? current_game_.game().clone() : games::make_game(update.game);
  if (update.continues) {
    games::play_recorded(*game, update.game.moves);
    game->set_roster(update.game.roster);
  }
  const games::GameIdentity identity = identity_of(*game, update);
  if (identity == games::GameIdentity::same_game && game->roster().empty())
    game->set_roster(current_game_.game().roster());
  const bool ends_a_game = current_game_.owner() == games::GameOwner::people &&
                           games::is_unfinished(current_game_.game());
  current_game_.take_control(client_id, update.owner, update.replace);
  if (ends_a_game && !state_.pgn_name.empty())
    tell(text::capitalised(describe(update.owner)) +
         " has taken the table. The unfinished game is kept as " +
         (folder_.games() / state_.pgn_name).string() + ".");
  state_.by_hand = update.by_hand;
  put_game(std::move(game), update.by_hand, update.doubt, identity);
  session_.on_other_game(identity);
}

// A GUI need not say that it has begun another game, and may say so when it only takes one up
// again. A takeback comes from the GUI that is playing, with no more than a move for each side.
games::GameIdentity Host::identity_of(const games::Game& game, const GameUpdate& update) const {
  bool same = update.continues;
  if (update.owner == games::GameOwner::gui && current_game_.owner() == games::GameOwner::gui) {
    const games::GameChange change = games::find_change(current_game_.game(), game);
    const games::Tags& players = current_game_.game().roster();
    const bool extends =
        change.taken_back == 0 &&
        (!update.begins || players.empty() || game.roster().empty() || game.roster() == players);
    const bool takes_back = !update.begins && current_game_.is_controlled() &&
                            change.played.size() <= games::GameChange::most_taken_back;
    same = !change.jump && (extends || takes_back);
  }
  return same ? games::GameIdentity::same_game : games::GameIdentity::another_game;
}

void Host::put_game(std::unique_ptr<games::Game> game, games::MovedByHand by_hand, bool doubt,
                    games::GameIdentity identity) {
  if (robot::BoardKeeper* const keeper = robot_setup_->keeper()) {
    if (doubt) keeper->lose_track();
    keeper->keep_setup_prompt(current_game_.owner() == games::GameOwner::people &&
                              identity == games::GameIdentity::same_game);
  }
  // The mirror may save before it returns, and the board must never be ahead of the saved game.
  state_.game = game->record();
  note_session();
  if (!teacher_ && settings_.arm.simulated() && std::exchange(state_.last_arm, std::nullopt))
    folder_.note_port("");
  note_real_arm();
  current_game_.set_game(std::move(game), by_hand, identity);
  // It may tell of a move that was made by hand, or of one that a server has yet to hear of.
  if (settings_.arm.real() || state_.online) saver_.save();
}

void Host::note_session() {
  state_.owner = current_game_.owner();
  state_.game_settings = session_.settings();
  const session::GameSession::Progress progress = session_.progress();
  state_.clocks = progress.clocks;
  state_.online = progress.online;
  state_.is_loaded = progress.is_loaded;
  state_.seek_withdrawn = lichess_.seek_withdrawn();
  state_.own_pieces = session_.own_pieces().remembered;
  if (state_.owner == games::GameOwner::people) state_.by_hand = session_.moved_by_hand();
}

std::string Host::add_move(const std::string& move) {
  if (session_.online()) throw InputError("this game is from Lichess, which is its referee");
  std::unique_ptr<games::Game> game = current_game_.game_with_missed_move(move);
  if (current_game_.game().plies() == 0 && game->roster().empty())
    game->set_roster({{"White", games::unnamed_person}, {"Black", games::unnamed_person}});
  const bool by_hand = settings_.arm_plays == ArmPlays::engine;
  put_game(std::move(game), state_.by_hand.value_or(games::MovedByHand{by_hand, by_hand}), false,
           games::GameIdentity::same_game);
  session_.on_other_game(games::GameIdentity::same_game);
  return "Played " + current_game_.game().last_move() + ".";
}

void Host::tell(const std::string& message) { announce({message}); }

void Host::notify(const std::vector<robot::Notice>& notices) {
  announce({to_text(notices), notices});
}

void Host::announce(const Remark& remark) const {
  for (const std::string_view line : text::split(remark.text, '\n')) log::info(line);
  callbacks_.broadcast(remark);
}

void Host::on_change() {
  saver_.save_soon();
  if (sensor_setup_) sensor_setup_->on_change();
  if ((state_.clocks || lichess_.has_account()) && !following_.running()) {
    following_.start({}, [this] {
      session_.hold_clocks(board_is_busy());
      lichess_.on_table_change();
    });
  }
  if (!noting_clock_.running()) keep_noting_clock();
  callbacks_.on_change();
}

// A bridge that is killed in the middle of a long think gives back at most a second of it.
void Host::keep_noting_clock() {
  if (!session_.runs_own_clock()) return;
  noting_clock_.start(std::chrono::seconds(1), [this] {
    note_session();
    saver_.save();
    keep_noting_clock();
  });
}

// People can play on without a device that is out of reach.
bool Host::board_is_busy() const {
  const Status now = status();
  const auto needs_person = [](const robot::Notice& notice) {
    return notice.kind != robot::Notice::Kind::offline &&
           notice.kind != robot::Notice::Kind::sensor_offline;
  };
  const bool arm_works = now.arm != robot::Activity::idle && now.arm != robot::Activity::offline;
  const bool holds_move = sensor_setup_ && sensor_setup_->monitor().is_waiting();
  return arm_works || holds_move || now.teaching || std::ranges::any_of(now.notices, needs_person);
}

int Host::arm_seconds() const {
  constexpr int reference_arm_seconds = 13;
  return settings_.arm.absent() ? 0 : reference_arm_seconds * 100 / settings_.arm.speed_percent;
}

void Host::save(OnSaved on_saved) {
  // A simulated board does not outlast the process.
  arm_in_use().simulated() ? on_saved(std::nullopt) : saver_.save(std::move(on_saved));
}

}  // namespace ajeeb::host
