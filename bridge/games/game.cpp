#include "bridge/games/game.hpp"

#include <algorithm>

#include "bridge/games/checkers_game.hpp"
#include "bridge/games/chess_game.hpp"
#include "bridge/games/hidden_game.hpp"
#include "bridge/games/roster.hpp"
#include "engine/checkers/notation.hpp"
#include "engine/chess/fen.hpp"
#include "engine/chess/mating_chances.hpp"
#include "engine/text/words.hpp"

namespace ajeeb::games {
namespace {

[[noreturn]] void refuse_start(const std::string& cause) {
  throw InputError("the starting position cannot be used: " + cause);
}

chess::Position start_of(const GameRecord& record) {
  if (checkers::looks_like_fen(record.start))
    refuse_start("it is a position of checkers; choose that game for it");
  try {
    return record.start.empty() ? chess::Position::initial() : chess::parse_start(record.start);
  } catch (const InputError& error) {
    refuse_start(error.what());
  }
}

checkers::Position checkers_start_of(const GameRecord& record) {
  if (std::count(record.start.begin(), record.start.end(), '/') == 7)
    refuse_start("it is a position of chess; choose that game for it");
  try {
    return record.start.empty() ? checkers::Position::initial()
                                : checkers::parse_start(record.start);
  } catch (const InputError& error) {
    refuse_start(error.what());
  }
}

std::unique_ptr<Game> game_at_start(const GameRecord& record) {
  const Kind& kind = kind_named(record.kind);
  if (kind.name == "hidden") return std::make_unique<HiddenGame>(start_of(record), record.tags);
  if (kind.name == "checkers")
    return std::make_unique<CheckersGame>(checkers::Game(checkers_start_of(record)));
  return std::make_unique<ChessGame>(chess::Game(start_of(record)));
}

Result recorded_result(std::string_view score, Side first) {
  if (score == first_side_wins) return {first};
  if (score == second_side_wins) return {~first};
  return {.both_lose = score == double_forfeit};
}

bool can_win(const Game& game, Side side) {
  // In checkers, a single man can still take or block all the others.
  if (game.kind().name == "checkers") return true;
  const chess::Position position = chess::parse_fen(game.fen());
  if (!game.has_secrets()) return can_checkmate(position, side);
  // With hidden values, a capture by a lesser man may fail, and leave its king in check.
  const chess::Board& board = position.board();
  return has_mating_material(board, side) ||
         (board.men[side].several() && lesser_men(board, ~side).any());
}

}  // namespace

const std::vector<Kind>& kinds() {
  static const std::vector<Kind> all = {
      {"chess", "Chess"},
      {"hidden",
       "Hidden-value chess",
       HiddenGame::rule_tag,
       {hidden::failed_capture_names.begin(), hidden::failed_capture_names.end()},
       true},
      {.name = "checkers",
       .title = "Checkers",
       .first = Side::black,
       .format = "pdn",
       .letters = "MD",
       .guided = true}};
  return all;
}

const Kind& kind_named(std::string_view name) {
  for (const Kind& kind : kinds()) {
    if (kind.name == name) return kind;
  }
  throw InputError("there is no game " + text::quote(name));
}

std::string Result::text() const {
  if (aborted) return "the game is aborted";
  const char* const no_winner = both_lose ? "both sides lose" : "a draw";
  return (winner ? name_of(*winner) + " wins" : no_winner) +
         (cause.empty() ? ", as recorded" : " by " + std::string(cause));
}

std::string Result::score(Side first) const {
  if (aborted) return "*";
  if (!winner) return std::string(both_lose ? double_forfeit : drawn_score);
  return std::string(winner == first ? first_side_wins : second_side_wins);
}

GameRecord Game::record() const {
  GameRecord record = record_of_play();
  record.ending = ending_;
  record.roster = roster_;
  record.draws_are_claimed = draws_are_claimed_;
  return record;
}

std::string Game::last_move() const {
  const ScoreSheet sheet = display().score_sheet_after(std::max<std::size_t>(plies(), 1) - 1);
  return sheet.entries.empty() ? "" : sheet.entries.back().report();
}

std::optional<Result> Game::result() const {
  if (result_is_recorded()) return recorded_result(roster_.at(result_tag), kind().first);
  const std::optional<Result> by_rules = result_of_play();
  if (!ending_)
    return draws_are_claimed_ && by_rules && by_rules->may_be_claimed ? std::nullopt : by_rules;
  if (ending_->reason == Ending::Reason::claim && by_rules) return by_rules;
  return Result{.winner = ending_->winner,
                .cause = text::name_in(Ending::reason_names, ending_->reason),
                .aborted = ending_->reason == Ending::Reason::abort};
}

std::string Game::score() const {
  const std::optional<Result> outcome = result();
  return outcome ? outcome->score(kind().first) : "*";
}

std::string_view Game::claimable_draw() const {
  const std::optional<Result> by_rules =
      draws_are_claimed_ && !result() ? result_of_play() : std::nullopt;
  return by_rules ? by_rules->cause : "";
}

bool Game::result_is_recorded() const { return !ending_ && roster_.contains(result_tag); }

void Game::set_roster(const Tags& tags) {
  roster_ = roster_in(tags);
  const std::optional<Result> by_rules = result_of_play();
  if (!by_rules) return;
  // The players may have ignored a claimable draw, and ended the game in another way.
  if (draws_are_claimed_ && by_rules->may_be_claimed) return;
  const auto said = roster_.extract(result_tag);
  if (said && said.mapped() != by_rules->score(kind().first)) forget_outcome(roster_);
}

void Game::undo() {
  const bool was_declared_over = ending_ || result_is_recorded();
  if (!was_declared_over && plies() == 0) return;
  if (!was_declared_over) take_back_ply();
  ending_.reset();
  forget_outcome(roster_);
  note_assistance();
}

void Game::play(std::string_view move) {
  play_move(move);
  forget_outcome(roster_);
}

void Game::restore(std::string_view move, bool failed) {
  restore_move(move, failed);
  forget_outcome(roster_);
}

void Game::restore_move(std::string_view move, bool failed) {
  if (failed)
    throw InputError(text::quote(move) + " is marked as failed, but no move fails in this game");
  play_move(move);
}

void play_recorded(Game& game, const std::vector<std::string>& moves) {
  for (const std::string_view move : moves) {
    const bool failed = move.ends_with('?');
    game.restore(move.substr(0, move.size() - (failed ? 1 : 0)), failed);
  }
}

std::unique_ptr<Game> make_game(const GameRecord& record) {
  std::unique_ptr<Game> game = game_at_start(record);
  play_recorded(*game, record.moves);
  game->leave_draws_to_claim(record.draws_are_claimed);
  game->set_roster(record.roster);
  if (record.ending) game->end(*record.ending);
  return game;
}

std::unique_ptr<Game> first_moves(const Game& game, std::size_t count) {
  GameRecord record = game.record();
  const bool ends_drawn = count >= record.moves.size() && game.score() == drawn_score;
  record.moves.resize(std::min(count, record.moves.size()));
  std::unique_ptr<Game> part = make_game({record.kind, record.start, record.moves, record.tags});
  if (!ends_drawn) pass_over_claim(*part);
  return part;
}

std::unique_ptr<Game> take_up_game(GameRecord record, const std::string& people, chess::Rng& rng) {
  std::unique_ptr<Game> game = make_game(record);
  const auto* const dealt = dynamic_cast<const HiddenGame*>(game.get());
  if (dealt == nullptr) return game;
  record.tags = dealt->tags_to_go_on(people, rng);
  return make_game(record);
}

std::unique_ptr<Game> begin_game(const GameRecord& terms, chess::Rng& rng) {
  GameRecord record{terms.kind, terms.start, {}, terms.tags};
  if (kind_named(record.kind).dealt) {
    record.tags[HiddenGame::deal_tag] = hidden::to_text(hidden::deal(start_of(record), rng));
    record.tags.erase(HiddenGame::assisted_tag);
  }
  return make_game(record);
}

Ending time_forfeit(const Game& game) {
  const Side other = ~game.now().to_move;
  return {Ending::Reason::time, can_win(game, other) ? std::optional(other) : std::nullopt};
}

}  // namespace ajeeb::games
