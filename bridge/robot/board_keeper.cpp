#include "bridge/robot/board_keeper.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "engine/chess/fen.hpp"
#include "engine/text/errors.hpp"

namespace ajeeb::robot {
namespace {

constexpr platform::Milliseconds time_for_hands_to_clear{1500};
constexpr int testing_speed_percent = 25;

}  // namespace

BoardKeeper::BoardKeeper(platform::Scheduler& scheduler, const Robot::Factory& make_robot,
                         BoardRecord& record, Observer& observer, const games::Game& game,
                         SimulatedPerson* person)
    : record_(record),
      observer_(observer),
      person_(person),
      robot_(make_robot({record, observer, [this] { advance(); }})),
      hands_clearing_(scheduler),
      game_layout_(game.now().layout),
      out_of_step_(record.last_target() != game_layout_) {}

void BoardKeeper::start() {
  if (std::exchange(out_of_step_, false)) ask_to_confirm();
  robot_->connect();
  advance();
}

void BoardKeeper::start_and_wake() {
  wake_wanted_ = !out_of_step_ && !record_.unconfirmed && !record_.asking;
  unattended_ = true;
  start();
}

void BoardKeeper::show(const games::Game& game, const games::GameChange& change,
                       games::MovedByHand hands) {
  end_test();
  game_layout_ = game.now().layout;
  if (std::exchange(out_of_step_, false) || change.jump) {
    jump_to(game, change, hands);
  } else if (record_.unconfirmed) {
    follow_unconfirmed(change, hands);
  } else {
    follow(change, hands);
  }
  start();
}

// The person may be setting up what they were asked for. Moves that are the arm's to make wait for
// that, so that the answer is not taken to include them.
void BoardKeeper::follow_unconfirmed(const games::GameChange& change, games::MovedByHand hands) {
  const bool any_by_hand =
      std::any_of(change.played.begin(), change.played.end(),
                  [&](const games::Snapshot& ply) { return hands[~ply.to_move]; });
  if (!keeps_setup_prompt_ || change.taken_back > 0 || any_by_hand) return ask_to_confirm();
  queue(change.played, hands);
}

void BoardKeeper::follow(const games::GameChange& change, games::MovedByHand hands) {
  if (change.taken_back > 0) {
    // The person may have put in the piece that they were asked for, or undone moves themselves.
    const bool touched = (record_.asking && change.taken_back >= record_.targets.size()) ||
                         (!change.played.empty() && hands[~change.played.front().to_move]);
    if (touched) return ask_to_confirm();
    // A move made by hand stands on the board, whether or not its turn here has come.
    for (std::size_t left = change.taken_back;
         left > 0 && !record_.targets.empty() && !record_.targets.back().by_hand; --left) {
      record_.targets.pop_back();
    }
    if (change.played.empty()) record_.targets.push_back({game_layout_});
    if (hands[games::Side::white] || hands[games::Side::black]) wait_for_hands();
  }
  queue(change.played, hands);
}

void BoardKeeper::jump_to(const games::Game& game, const games::GameChange& change,
                          games::MovedByHand hands) {
  const Layout start = game.snapshot(0).layout;
  const bool sure = !record_.unconfirmed && !record_.asking && !record_.pending;
  if (sure && record_.believed == game_layout_) {
    believe(game_layout_);
  } else if (sure && change.jump && (record_.believed == start || person_ != nullptr)) {
    believe(start);
    record_.reached = start;
    queue(games::snapshots_after(game, 0), hands);
  } else {
    ask_to_confirm();
  }
}

void BoardKeeper::queue(const std::vector<games::Snapshot>& plies, games::MovedByHand hands) {
  for (const games::Snapshot& ply : plies)
    record_.targets.push_back({ply.layout, hands[~ply.to_move]});
}

void BoardKeeper::believe(const Layout& layout) {
  if (person_ != nullptr) {
    record_.storage = Storage::fresh(robot_->calibration(), layout);
    person_->arrange(layout);
    person_->stock(record_.storage);
  }
  unchecked_.reset();
  record_.believed = layout;
  record_.reached = game_layout_;
  record_.targets.clear();
  record_.unconfirmed = false;
  record_.asking = false;
}

void BoardKeeper::stop() {
  end_test();
  robot_->stop();
  start();
}

void BoardKeeper::confirm_stop() {
  robot_->confirm_stop();
  advance();
}

std::string BoardKeeper::resume() {
  end_test();
  if (out_of_step_) ask_to_confirm();
  // A stopped transfer would go on over pieces that may have been moved since.
  const bool transfer_waits = record_.pending && !record_.pending->lost;
  if (record_.unconfirmed && (!record_.halt || transfer_waits) && person_ == nullptr)
    throw Refusal(*record_.prompt());
  if (record_.halt) {
    robot_->resume();
  } else if (record_.asking) {
    record_.believed = record_.once_helped();
    record_.asking = false;
    wait_for_hands();
  } else if (record_.targets.empty() && record_.believed != game_layout_) {
    record_.targets.push_back({game_layout_});
  }
  record_.held = record_.paused = false;
  unattended_ = false;
  start();
  return answer("The arm may go on.");
}

void BoardKeeper::require_not_halted() const {
  if (record_.halt) throw Refusal({Notice::Kind::halted});
}

std::string BoardKeeper::test(Square square) {
  require_not_halted();
  if (record_.pending || (!record_.targets.empty() && !record_.prompt()))
    throw Refusal({Notice::Kind::has_moves});
  if (!fault().empty()) throw InputError(to_text(fault()));
  test_ = {square};
  robot_->limit_speed(testing_speed_percent);
  start();
  const calibration::Calibration& calibration = robot_->calibration();
  const bool unverified = calibration.squares_to_verify().contains(square);
  return fmt::format(
      "The claw goes slowly to {}{}, and hovers there until 'arm park' or the next move.",
      name_of(square), unverified ? ", which is unverified" : "");
}

void BoardKeeper::end_test() {
  test_.reset();
  robot_->limit_speed(100);
}

std::string BoardKeeper::park() {
  require_not_halted();
  end_test();
  if (!record_.unconfirmed && record_.targets.size() > (record_.asking ? 1 : 0))
    record_.paused = true;
  wake_wanted_ = true;
  start();
  return sentences({"The arm goes to its rest pose.",
                    record_.paused ? "It makes no more moves until 'arm resume'." : ""});
}

std::string BoardKeeper::pause() {
  require_not_halted();
  record_.paused = true;
  return park();
}

std::string BoardKeeper::reset() {
  end_test();
  record_.targets = {{game_layout_}};
  record_.unconfirmed = false;
  record_.asking = false;
  out_of_step_ = false;
  record_.held = record_.paused = false;
  unattended_ = false;
  start();
  return answer("The arm arranges the pieces as the game has them.");
}

std::string BoardKeeper::sync(const std::optional<Layout>& stated) {
  if (record_.pending && !record_.pending->lost && !robot_->online()) {
    record_.held = true;
    robot_->connect();
    throw InputError(to_text(*record_.pending_warning()) + " Try again once it is connected");
  }
  if (record_.pending && robot_->online() &&
      (!record_.halt || record_.stop_unconfirmed || robot_->working())) {
    throw Refusal({.kind = Notice::Kind::in_transfer, .transfer = record_.pending->transfer});
  }
  const bool moves_wait = record_.unconfirmed && !record_.targets.empty() && !out_of_step_;
  const Layout asked = moves_wait ? record_.reached : game_layout_;
  const Layout board = stated.value_or(asked);
  std::string answer = "The board is taken to be " + chess::to_fen(board) + ".";
  if (record_.pending) answer += " The claw is taken to be empty.";

  end_test();
  const std::deque<Target> since = record_.targets;
  record_.take_stated_board(board, Storage::fresh(robot_->calibration(), game_layout_));
  believe(board);
  answer = sentences({answer, slots_believed()});
  out_of_step_ = false;
  wait_for_hands();
  if (moves_wait && board == asked) {
    record_.reached = asked;
    record_.targets = since;
    answer += " Stand clear: the arm makes the moves that have been played since.";
  } else if (board != game_layout_) {
    answer +=
        " That is not the game's position: the arm will put it right with the next move, or now "
        "with 'arm reset'.";
  }
  advance();
  return answer;
}

std::string BoardKeeper::sync_slots() {
  if (!record_.storage.has_slots()) throw InputError("this calibration has no slots");
  if (record_.pending)
    throw InputError("the move of " + describe(record_.pending->transfer) + " must end first");
  record_.storage = Storage::fresh(robot_->calibration(), game_layout_);
  if (person_ != nullptr) person_->stock(record_.storage);
  wait_for_hands();
  advance();
  return slots_believed();
}

std::string BoardKeeper::slots_believed() const {
  const std::string slots = record_.storage.text();
  if (slots.empty()) return "";
  return "The slots are taken to hold " + slots +
         (slots.find('?') == std::string::npos
              ? ", where '.' is empty."
              : ", where '?' is out of use. To use them all, empty them but for any spare " +
                    spare_name(game_layout_) + "s, then use 'arm sync slots'.");
}

Activity BoardKeeper::activity() const {
  if (record_.halt) return Activity::halted;
  if (!robot_->online() && !robot_->connecting()) return Activity::offline;
  if (!settled()) return Activity::moving;
  return record_.prompt() || awaits_board_ ? Activity::waiting : Activity::idle;
}

std::optional<Square> BoardKeeper::square_below_arm() const {
  if (!record_.pending) return std::nullopt;
  const Transfer& transfer = record_.pending->transfer;
  const Square* const square = std::get_if<Square>(has_fetched() ? &transfer.to : &transfer.from);
  return square != nullptr ? std::optional(*square) : std::nullopt;
}

bool BoardKeeper::settled() const {
  const bool about_to_move = hands_clearing_.running() && robot_->online() && !record_.halt &&
                             (!record_.targets.empty() || test_ || !robot_->out_of_the_way());
  const bool looking = robot_->online() && !record_.halt &&
                       (awaits_check() || (awaits_board_ && sight() != BoardCheck::Sight::differs));
  // If a person moved a piece before that is saved, a kill could have the transfer made again.
  return !robot_->working() && !about_to_move && !looking && !robot_->saving_ending();
}

std::vector<Notice> BoardKeeper::halt_notices() const {
  return robot_->stopping() ? std::vector<Notice>{{Notice::Kind::stopping}}
                            : record_.halt_notices();
}

std::vector<Notice> BoardKeeper::notices() const {
  std::vector<Notice> all = halt_notices();
  all.insert(all.end(), fault().begin(), fault().end());
  // Nobody is invited to reach in while the arm may be moving.
  if (const auto prompt = record_.prompt(); prompt && settled() && !record_.stop_unconfirmed)
    all.push_back(*prompt);
  return all;
}

std::string BoardKeeper::message() const {
  return sentences({to_text(halt_notices()), to_text(fault()), prompt_text()});
}

std::string BoardKeeper::answer(const std::string& text) const {
  return sentences({text, to_text(halt_notices()), prompt_text()});
}

std::string BoardKeeper::prompt_text() const {
  const std::optional<Notice> prompt = record_.prompt();
  return prompt ? to_text(*prompt) : "";
}

void BoardKeeper::advance() {
  hold_if_reset_unattended();
  note_motion();
  while (take_step()) {
  }
  note_motion();
  // Nobody is invited to reach in while the arm is still on its way.
  if (const auto prompt = record_.prompt(); prompt != prompt_told_ && (!prompt || settled())) {
    prompt_told_ = prompt;
    if (prompt) observer_.notify({*prompt});
  }
  observer_.on_change();
  const Activity now = activity();
  if (std::exchange(last_activity_, now) == Activity::moving &&
      (now == Activity::idle || now == Activity::waiting))
    observer_.on_finished();
}

// Whoever plugs the arm in again or starts the daemon may have their hands on the board.
void BoardKeeper::hold_if_reset_unattended() {
  if (!robot_->fault().empty()) {
    unattended_ = true;
    end_test();
  } else if (robot_->online() && std::exchange(unattended_, false) && robot_->was_reset()) {
    record_.held = true;
  }
}

bool BoardKeeper::take_step() {
  awaits_board_ = false;
  if (record_.pending) return false;
  if (awaits_check()) {
    if (check_->needs_clear_view()) clear_the_board();
    return false;
  }
  unchecked_.reset();
  if (record_.unconfirmed && person_ != nullptr) {
    believe(game_layout_);
    return true;
  }
  if (test_) {
    hover();
    return false;
  }
  const bool waits = record_.held || record_.paused || record_.unconfirmed;
  if (waits && !record_.unconfirmed && record_.targets.size() == 1 &&
      record_.targets.front().layout == record_.believed)
    reach_target();
  if (record_.targets.empty()) record_.held = false;
  if (record_.targets.empty() || record_.asking || waits) {
    clear_the_board();
    return false;
  }
  if (record_.targets.front().by_hand) {
    note_move_by_hand();
    return true;
  }
  return pursue(record_.targets.front().layout);
}

bool BoardKeeper::pursue(const Layout& target) {
  if (record_.believed == target) {
    reach_target();
    return true;
  }
  if (const auto transfer =
          plan_follower_.next_transfer(record_.believed, record_.storage, target)) {
    carry(*transfer);
    return false;
  }
  if (!clear_the_board()) return false;
  if (person_ == nullptr) {
    record_.asking = true;
    return false;
  }
  const std::vector<PieceRequest> requests =
      make_plan(record_.believed, record_.storage, target).requests;
  observer_.tell(fmt::format("The simulated person is asked to {}, and does.",
                             requests.size() == 1
                                 ? describe(requests.front())
                                 : fmt::format(fmt::runtime(requests.front().wanted == Piece::none
                                                                ? "take {} pieces off"
                                                                : "put {} pieces on the board"),
                                               requests.size())));
  // The helper changes only the squares that it is asked to, so a wrong one elsewhere still shows.
  hand_over(record_.believed, record_.once_helped());
  return true;
}

void BoardKeeper::carry(const Transfer& transfer) {
  using Sight = BoardCheck::Sight;
  awaits_board_ = sight() != Sight::none && sight() != Sight::agrees;
  if (!awaits_board_ && arm_ready()) {
    unchecked_ = {transfer, record_.believed, record_.storage};
    robot_->carry(transfer);
  } else if (sight() == Sight::differs || (awaits_board_ && check_->needs_clear_view())) {
    clear_the_board();
  }
}

BoardCheck::Sight BoardKeeper::sight() const {
  return check_ != nullptr ? check_->sight() : BoardCheck::Sight::none;
}

void BoardKeeper::note_motion() {
  if (check_ != nullptr) check_->on_motion(robot_->moving() || record_.pending.has_value());
}

bool BoardKeeper::awaits_check() const {
  return unchecked_ && sight() != BoardCheck::Sight::none && !record_.unconfirmed &&
         record_.believed != unchecked_->before;
}

bool BoardKeeper::check_transfer() {
  if (!awaits_check()) return true;
  if (check_->needs_clear_view() && !robot_->out_of_the_way()) return false;
  const Unchecked done = *std::exchange(unchecked_, std::nullopt);
  const chess::Bitboard wrong = check_->contradictions(record_.believed);
  if (wrong.empty()) {
    missed_.reset();
    check_->confirm(record_.believed);
  } else if (check_->contradictions(done.before).empty()) {
    record_.believed = done.before;
    record_.storage = done.storage_before;
    check_->confirm(record_.believed);
    retry_or_halt(done.transfer);
  } else {
    record_.storage.doubt(done.transfer.to);
    robot_->halt_at_rest({Notice::Kind::transfer_went_wrong, list_squares(wrong)});
  }
  return true;
}

void BoardKeeper::retry_or_halt(const Transfer& transfer) {
  if (std::exchange(missed_, transfer) != transfer)
    return observer_.tell("The arm has missed the piece on " + to_text(transfer.from) +
                          ", and tries again.");
  missed_.reset();
  record_.storage.doubt(transfer.from);
  robot_->halt_at_rest({Notice::Kind::grip_missed, to_text(transfer.from)});
}

void BoardKeeper::take_seen_board(const Layout& seen) {
  record_.doubt_slots_used(std::exchange(record_.believed, seen), seen);
  catch_up_with(seen);
  start();
}

void BoardKeeper::take_seen_promotion(const Layout& promoted, const Layout& with_pawn,
                                      bool pawn_recognised) {
  if (person_ != nullptr) {
    if (record_.believed == promoted) return;
    observer_.tell("The simulated person exchanges the promoted piece.");
    hand_over(with_pawn, promoted);
    return take_seen_board(promoted);
  }
  catch_up_with(promoted);
  record_.believed = record_.reached = with_pawn;
  record_.asking = !pawn_recognised;
  record_.targets.push_front({.layout = promoted, .by_hand = record_.asking});
  start();
}

void BoardKeeper::catch_up_with(const Layout& seen) {
  const bool was_asked = std::exchange(record_.unconfirmed, false) && seen == record_.reached;
  const auto shown = std::ranges::find(record_.targets, seen, &Target::layout);
  record_.asking = out_of_step_ = false;
  record_.reached = seen;
  if (seen == game_layout_) {
    record_.targets.clear();
  } else if (shown != record_.targets.end() && !was_asked) {
    record_.targets.erase(record_.targets.begin(), shown + 1);
  } else if (record_.targets.empty()) {
    record_.targets.push_back({game_layout_});
  }
  wait_for_hands();
}

void BoardKeeper::doubt_board() {
  if (!record_.pending) ask_to_confirm();
}

void BoardKeeper::hover() {
  if (!test_ || test_->begun ||
      (robot_->out_of_the_way() && sight() == BoardCheck::Sight::blocked) || !arm_ready())
    return;
  test_->begun = true;
  robot_->hover_over(test_->square);
}

void BoardKeeper::note_move_by_hand() {
  const Layout& after = record_.targets.front().layout;
  for (const Square square : chess::all_squares) {
    // The move needed a piece that was not there, so the person has done more than make it.
    const Piece believed = record_.believed[square];
    if (record_.reached[square] != after[square] && believed != record_.reached[square] &&
        believed != after[square])
      return ask_to_confirm();
  }
  record_.doubt_slots_used(record_.reached, after);
  hand_over(record_.reached, after);
  reach_target();
  wait_for_hands();
}

void BoardKeeper::hand_over(Layout before, const Layout& after) {
  for (const Square square : chess::all_squares) {
    if (before[square] == after[square]) continue;
    record_.believed[square] = after[square];
    if (person_ != nullptr) person_->put(square, after[square]);
  }
}

void BoardKeeper::reach_target() {
  record_.reached = record_.targets.front().layout;
  record_.targets.pop_front();
}

void BoardKeeper::wait_for_hands() {
  if (person_ == nullptr) hands_clearing_.start(time_for_hands_to_clear, [this] { advance(); });
}

bool BoardKeeper::clear_the_board() {
  if (robot_->out_of_the_way() && !wake_wanted_) return true;
  if (!arm_ready()) return false;
  if (robot_->out_of_the_way()) return true;
  robot_->park();
  return false;
}

bool BoardKeeper::arm_ready() {
  if (hands_clearing_.running() || !robot_->get_ready()) return false;
  wake_wanted_ = false;
  return true;
}

}  // namespace ajeeb::robot
