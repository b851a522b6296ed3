#include "bridge/host/host.hpp"

#include "bridge/platform/log.hpp"
#include "engine/text/errors.hpp"
#include "engine/text/words.hpp"

namespace ajeeb::host {
namespace {

using platform::Durability;

/// Writing at every change would take time from a fast game.
constexpr platform::Milliseconds saving_delay{200};

chess::Square square_named(const std::string& name) {
  const auto square = chess::parse_square(name);
  if (!square) throw InputError(text::quote(name) + " is not a square");
  return *square;
}

/// The arm must not take over the pieces of someone who is in the middle of moving their own.
bool played_by_hand(const SavedState& state, const table::Game& game) {
  return state.owner == table::Seat::people && is_unfinished(game) &&
         state.by_hand.value_or(table::Hands{}) != table::Hands{};
}

}  // namespace

Host::Host(platform::Scheduler& scheduler, StateFolder folder, Settings settings, Wiring wiring)
    : scheduler_(scheduler),
      folder_(std::move(folder)),
      settings_(std::move(settings)),
      wiring_(std::move(wiring)),
      state_(folder_.load()),
      saving_(scheduler),
      table_(table::make_game(state_.game), state_.owner),
      archive_(folder_.games(), table_.game(), state_.pgn_name),
      match_(scheduler, table_, state_.lineup,
             settings_.arm_plays == ArmPlays::engine || played_by_hand(state_, table_.game()),
             {wiring_.spawn_engine,
              [this](std::unique_ptr<table::Game> game, table::Hands hands, bool doubt) {
                put_game(std::move(game), hands, doubt);
              },
              [this](const std::string& message) { tell(message); },
              [this] {
                note_match();
                on_change();
              }}) {
  table_.add(archive_);
  set_up_rig();
  on_disk_ = state_;
}

Host::~Host() {
  wiring_.broadcast = [](const Message&) {};
  try {
    save_if_changed();
  } catch (const std::exception& error) {
    log::detail(error.what());
  }
}

void Host::set_up_rig() {
  rig_.reset();
  rig_ = std::make_unique<Rig>(scheduler_, settings_.arm, wiring_.find_port, table_, state_,
                               static_cast<arm::Observer&>(*this));
}

void Host::serve() {
  daemon_ = true;
  if (arm::ArmMirror* const mirror = rig_->mirror()) {
    note_real_arm();
    mirror->start_and_wake();
  } else if (const std::string fault = status().message; !fault.empty()) {
    tell(fault);
  }
}

void Host::change_arm(const ArmSettings& settings) {
  if (std::exchange(settings_.arm, settings) == settings) return;
  set_up_rig();
  wiring_.broadcast(welcome());
  wiring_.on_change();
}

bool Host::connecting() { return rig_->mirror() != nullptr && rig_->mirror()->connecting(); }

void Host::note_real_arm() {
  if (!settings_.arm.real() || rig_->mirror() == nullptr) return;
  state_.last_arm = {settings_.arm.port, settings_.arm.calibration};
  if (const std::string caution = rig_->take_caution(); !caution.empty()) tell(caution);
}

Welcome Host::welcome() const { return {settings_, daemon_}; }

std::string Host::handle(table::Table::Visitor visitor, const Request& request) {
  switch (request.verb) {
    case Verb::status:
    case Verb::watch: return "";
    case Verb::show: show(visitor, request.showing); return "";
    case Verb::leave:
      table_.leave(visitor);
      match_.leave(visitor);
      return "";
    case Verb::order: return match_.obey(visitor, request.order);
    default: break;
  }
  std::string answer = command_arm(request);
  log::detail(answer);
  save_if_changed();  // Once a person has been answered, their word is on disk.
  return answer;
}

std::string Host::command_arm(const Request& request) {
  note_real_arm();
  if (request.verb == Verb::move) return add_move(request.text);
  if (request.verb == Verb::stop) return rig_->stop();
  arm::ArmMirror& mirror = rig_->required_mirror();
  switch (request.verb) {
    case Verb::resume: return mirror.resume();
    case Verb::park: return mirror.park();
    case Verb::reset: return mirror.reset();
    case Verb::test: return mirror.test(square_named(request.text));
    default: break;
  }
  if (text::lower(request.text) == "slots") return mirror.sync_slots();
  const std::string_view placement = text::Words(request.text).next();
  return mirror.sync(placement.empty() ? std::nullopt
                                       : std::optional(table::parse_layout(placement)));
}

void Host::show(table::Table::Visitor visitor, const Showing& showing) {
  if (showing.game.moves.size() > table::most_plies) throw InputError(table::too_long_a_game());
  std::unique_ptr<table::Game> game =
      showing.continues ? table_.game().clone() : table::make_game(showing.game);
  if (showing.continues) table::play_recorded(*game, showing.game.moves);
  const bool ends_a_game = table_.owner() == table::Seat::people && is_unfinished(table_.game());
  table_.take_seat(visitor, showing.seat, showing.replace);
  if (ends_a_game && !state_.pgn_name.empty())
    tell(text::capitalised(describe(showing.seat)) +
         " has taken the table. The unfinished game is kept as " +
         (folder_.games() / state_.pgn_name).string() + ".");
  state_.by_hand = showing.hands;
  put_game(std::move(game), showing.hands, showing.doubt);
  match_.on_other_game();
}

void Host::put_game(std::unique_ptr<table::Game> game, table::Hands hands, bool doubt) {
  if (doubt && rig_->mirror() != nullptr) rig_->mirror()->lose_track();
  // The mirror may save before it returns, and the board must never be ahead of the saved game.
  state_.game = game->record();
  note_match();
  if (settings_.arm.simulated()) state_.last_arm.reset();
  note_real_arm();
  table_.set_game(std::move(game), hands);
  if (settings_.arm.real()) save_if_changed();  // It may tell of a move that was made by hand.
}

void Host::note_match() {
  state_.owner = table_.owner();
  state_.lineup = match_.lineup();
  if (state_.owner == table::Seat::people) state_.by_hand = match_.hands();
}

std::string Host::add_move(const std::string& move) {
  std::unique_ptr<table::Game> game = table_.game_with_missed_move(move);
  state_.game = game->record();
  const bool by_hand = settings_.arm_plays == ArmPlays::engine;
  table_.set_game(std::move(game), state_.by_hand.value_or(table::Hands{by_hand, by_hand}));
  match_.on_other_game();
  return "Played " + table_.game().last_move() + ".";
}

void Host::tell(const std::string& message) {
  log::info(message);
  wiring_.broadcast(Notice{message});
}

void Host::on_change() {
  if (!saving_.running()) saving_.start(saving_delay, [this] { save_if_changed(); });
  wiring_.on_change();
}

void Host::save() {
  if (settings_.arm.simulated()) return;  // A simulated board does not outlast the process.
  if (const auto failure = write_state()) throw std::runtime_error(*failure);
}

void Host::save_if_changed() {
  if (state_ == on_disk_ && !archive_failure_told_) return;
  if (const auto failure = write_state(); failure && !std::exchange(failure_told_, true))
    tell("The game is not being saved: " + *failure + ".");
}

std::optional<std::string> Host::write_state() {
  // A file that knows of a real board must not be left empty by a power cut.
  const Durability durability =
      state_.real_board ? Durability::survives_power_cut : Durability::survives_kill;
  try {
    archive_.write(durability);
    archive_failure_told_ = false;
  } catch (const std::runtime_error& error) {
    if (!std::exchange(archive_failure_told_, true))
      tell(std::string("The game is not being kept as PGN: ") + error.what() + ".");
  }

  on_disk_.reset();
  try {
    folder_.save(state_, durability);
  } catch (const std::runtime_error& error) {
    if (settings_.arm.real()) folder_.mark_outdated();
    return error.what();
  }
  on_disk_ = state_;
  failure_told_ = false;
  return std::nullopt;
}

}  // namespace ajeeb::host
