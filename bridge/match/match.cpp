#include "bridge/match/match.hpp"

#include <fmt/chrono.h>

#include "bridge/table/pgn_writer.hpp"

namespace ajeeb::match {

using table::Seat;
using table::Side;

Match::Match(platform::Scheduler& scheduler, table::Table& table, Lineup lineup,
             OwnPieces own_pieces, Wiring wiring)
    : table_(table),
      wiring_(std::move(wiring)),
      lineup_(std::move(lineup)),
      own_pieces_(own_pieces),
      engines_(scheduler, wiring_.spawn_engine,
               {[this](const std::string& move) {
                  play(move);
                  go_on();
                },
                [this] { go_on(); }, wiring_.tell}) {}

std::string Match::obey(Visitor visitor, const Order& order) {
  if (order.revision && order.revision != revision_)
    throw InputError("the game has changed meanwhile");
  if (order.game_number && order.game_number != game_number_)
    throw InputError("another game has begun meanwhile");
  switch (order.action) {
    case Action::look: return "";
    case Action::pgn: return pgn();
    case Action::prepare: engines_.prepare(); break;
    case Action::attend: attend(visitor); break;
    case Action::sit: sit(visitor, order.wish, order.tuning); break;
    case Action::begin: begin(order.wish, tuning(), dice_); break;
    case Action::load: load(order.game, order.wish); break;
    case Action::play: play_typed(order.move); break;
    case Action::undo: undo(); break;
    case Action::redo: redo(); break;
    case Action::resign: resign(order.side); break;
    case Action::advise: advise(); break;
    case Action::hands:
      table_.require_no_driver();
      own_pieces_.now = own_pieces_.remembered = order.wish.by_hand.value_or(own_pieces_.now);
      break;
  }
  go_on();
  return "";
}

void Match::configure(const Wish& wish, Tuning tuning) {
  const Lineup lineup = wish.applied_to(lineup_);
  engines_.check(wish, {*table::make_game({}), lineup, tuning, Turn::nobody});
  lineup_ = lineup;
  follow_hands(wish);
  tuning_ = std::move(tuning);
  go_on();
}

void Match::attend(Visitor visitor) {
  engines_.prepare();
  seated_.insert(visitor);
  const bool fresh = table_.owner() == Seat::replay && !table_.driven() &&
                     table_.game().record() == table::make_game({})->record();
  if (!fresh) return;
  table_.seat_people(false);
  lineup_.follow(table_.game().record());
}

void Match::sit(Visitor visitor, const Wish& wish, Tuning tuning) {
  table_.require_unreserved();
  if (!tuning.move_time) tuning.move_time = tuning_.move_time;
  tuning.options.insert(tuning.options.begin(), tuning_.options.begin(), tuning_.options.end());
  chess::Rng dice = tuning.deal_seed ? chess::Rng(*tuning.deal_seed) : dice_;

  const table::Game& game = table_.game();
  if (table_.owner() == Seat::people && is_unfinished(game) && wish.is_met_by(game.record())) {
    Wish resuming = wish;
    resuming.replace = true;
    adopt(game.clone(), wish.applied_to(lineup_), resuming, tuning, table::Identity::same_game);
  } else {
    begin(wish, tuning, dice);
  }
  dice_ = dice;
  table_.reserve(visitor);
  seated_.insert(visitor);
  console_ = {visitor, std::move(tuning)};
}

void Match::leave(Visitor visitor) {
  const bool was_console = console_ && console_->visitor == visitor;
  if (was_console) {
    console_.reset();
    dice_ = chess::Rng(chess::Rng::fresh_seed());
  }
  seated_.erase(visitor);
  if (was_console || seated_.empty()) engines_.forget_position();
  go_on();
}

void Match::begin(const Wish& wish, const Tuning& tuning, chess::Rng& dice) {
  const Lineup lineup = wish.applied_to(lineup_);
  adopt(table::begin_game(lineup.terms(wish.start), dice), lineup, wish, tuning);
}

void Match::load(const table::GameRecord& record, Wish wish) {
  wish.replace = true;
  const Lineup lineup = wish.applied_to(lineup_);
  adopt(table::take_up_game(record, lineup.people, dice_), lineup, wish, tuning());
}

void Match::adopt(std::unique_ptr<table::Game> game, Lineup lineup, const Wish& wish,
                  const Tuning& tuning, table::Identity identity) {
  lineup.follow(game->record());
  engines_.check(wish, {*game, lineup, tuning, Turn::nobody});
  table_.seat_people(wish.replace);
  lineup_ = std::move(lineup);
  follow_hands(wish);
  undone_.clear();
  engines_.forget_game();
  engines_.prepare();
  if (tuning.advise && game->has_secrets() && lineup_.people != "both")
    wiring_.tell("The engine's advice rests on " + lineup_.people +
                 "'s values, so keep it from that player.");
  // Nobody has made a loaded game's moves on the board. A new one may be set up by hand, though.
  const table::Hands moved = game->plies() > 0 ? table::Hands{} : hands();
  const bool doubt = may_be_set_back_by_hand(*game);
  put(std::move(game), moved, doubt, identity);
}

void Match::follow_hands(const Wish& wish) {
  own_pieces_.now = wish.by_hand.value_or(own_pieces_.now);
  own_pieces_.remembered = own_pieces_.remembered && own_pieces_.now;
}

// Whoever moves their own pieces is likely to put them back, too.
bool Match::may_be_set_back_by_hand(const table::Game& next) const {
  return own_pieces_.now && next.plies() < table_.game().plies();
}

void Match::play_typed(const std::string& typed) {
  require_unended();
  if (turn() == Turn::engine) throw InputError("it is the engine's move");
  play(table_.game().read_move(typed));
}

void Match::play(const std::string& move) {
  std::unique_ptr<table::Game> game = table_.game().clone();
  const bool by_hand = hands()[game->now().to_move];
  game->play(move);
  game->set_roster(with_players(*game));
  undone_.clear();
  // The person may have made the capture on the board, and only now hears that it failed.
  const bool doubt = by_hand && game->last_move_miscarried();
  put(std::move(game), hands(), doubt);
}

bool Match::can_undo() const {
  const table::Game& game = table_.game();
  const std::size_t first_of_ours = lineup_.sides()[game.snapshot(0).to_move] ? 1 : 2;
  return table_.owner() == Seat::people &&
         (game.resigned() || game.result_is_recorded() || game.plies() >= first_of_ours);
}

void Match::undo() {
  require_our_game();
  if (!can_undo()) throw InputError("there is no move of yours to take back");
  std::unique_ptr<table::Game> game = table_.game().clone();
  undone_.push_back(game->record());
  const bool only_the_result = game->resigned() || game->result_is_recorded();
  do {
    game->undo();
  } while (!only_the_result && !lineup_.sides()[game->now().to_move]);
  const bool doubt = may_be_set_back_by_hand(*game);
  put(std::move(game), hands(), doubt);
}

void Match::redo() {
  require_our_game();
  if (undone_.empty()) throw InputError("there is no move to make again");
  table::GameRecord record = std::move(undone_.back());
  undone_.pop_back();
  record.tags = table_.game().record().tags;  // They tell of the takeback.
  put(table::make_game(record), {});
}

void Match::resign(std::optional<Side> side) {
  require_unended();
  if (side && !lineup_.sides()[*side])
    throw InputError("you play " + lineup_.people + ", so you cannot resign for " + name_of(*side));
  std::unique_ptr<table::Game> game = table_.game().clone();
  const Side mover = game->now().to_move;
  game->resign(side.value_or(lineup_.sides()[mover] ? mover : ~mover));
  game->set_roster(with_players(*game));
  undone_.clear();
  put(std::move(game), hands());
}

void Match::advise() {
  require_unended();
  if (turn() == Turn::engine) throw InputError("it is the engine's move");
  // Two people share the screen, and the odds of a capture tell of the mover's opponent.
  if (table_.game().has_secrets() && lineup_.people == "both")
    throw InputError("advice would tell each of you about your own values");
  engines_.prepare();
  engines_.want_advice();
}

std::string Match::pgn() const {
  const table::Game& game = table_.game();
  table::Tags tags = table_.owner() == Seat::people ? with_players(game) : table::Tags();
  tags.emplace("Date", fmt::format("{:%Y.%m.%d}", fmt::localtime(std::time(nullptr))));
  return table::to_pgn(game, tags);
}

table::Tags Match::with_players(const table::Game& game) const {
  table::Tags roster = game.roster();
  const std::string engine = engines_.opponent(situation()).name;
  for (const Side side : chess::colors) {
    const std::string name = lineup_.sides()[side] ? table::unnamed_person : engine;
    if (!name.empty()) roster.emplace(text::capitalised(name_of(side)), name);
  }
  return roster;
}

void Match::require_our_game() const {
  table_.require_no_driver();
  if (table_.owner() != Seat::people)
    throw InputError("this game is from " + describe(table_.owner()) +
                     "; begin a new one to play here");
}

void Match::require_unended() const {
  require_our_game();
  if (has_ended()) throw InputError("the game is over: " + table_.game().result()->text());
}

bool Match::has_ended() const {
  const table::Game& game = table_.game();
  return game.result() && !(game.result_is_recorded() && lineup_.sides()[game.now().to_move]);
}

Turn Match::turn() const {
  const table::Game& game = table_.game();
  if (table_.owner() != Seat::people || has_ended()) return Turn::nobody;
  if (lineup_.sides()[game.now().to_move]) return Turn::person;
  return tuning().advise ? Turn::choice : Turn::engine;
}

void Match::put(std::unique_ptr<table::Game> game, table::Hands hands, bool doubt,
                table::Identity identity) {
  engines_.forget_position();
  ++revision_;
  if (identity == table::Identity::another_game) ++game_number_;
  wiring_.put_game(std::move(game), hands, doubt, identity);
}

void Match::on_other_game(table::Identity identity) {
  if (identity == table::Identity::another_game) ++game_number_;
  engines_.forget_position();
  ++revision_;
  undone_.clear();
  go_on();
}

void Match::go_on() {
  if (!seated_.empty()) engines_.think(situation());
  scene_.reset();
  wiring_.on_change();
}

std::shared_ptr<const Scene> Match::scene() const {
  if (scene_) return scene_;
  Scene scene{.revision = revision_,
              .game_number = game_number_,
              .view = view_of(table_.game()),
              .owner = table_.owner(),
              .driven = table_.driven(),
              .lineup = lineup_,
              .opponent = engines_.opponent(situation()),
              .turn = turn(),
              .advice = engines_.advice(),
              .advising = engines_.advising(),
              .can_undo = can_undo(),
              .by_hand = own_pieces_.now};
  if (scene.turn == Turn::person || scene.turn == Turn::choice)
    scene.offered = table_.game().legal_cards();
  return scene_ = std::make_shared<const Scene>(std::move(scene));
}

}  // namespace ajeeb::match
