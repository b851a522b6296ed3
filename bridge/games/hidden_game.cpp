#include "bridge/games/hidden_game.hpp"

#include <cmath>

#include "bridge/games/chess_descriptions.hpp"
#include "bridge/games/chess_game.hpp"
#include "bridge/games/rules_text.hpp"
#include "bridge/games/typed_move.hpp"
#include "engine/chess/fen.hpp"
#include "engine/chess/notation.hpp"
#include "engine/text/words.hpp"
#include "engine/uci/hidden_position.hpp"

namespace ajeeb::games {
namespace {

using hidden::FailedCapture;

std::string tag_value(const Tags& tags, const char* name) {
  return tags.contains(name) ? tags.at(name) : "";
}

/// Empty if the tag is absent.
std::optional<std::size_t> tag_choice(const Tags& tags, const char* name,
                                      std::span<const std::string_view> choices) {
  const std::string value = tag_value(tags, name);
  if (value.empty()) return std::nullopt;
  return text::choose(name, value, {choices.begin(), choices.end()});
}

FailedCapture rule_in(const Tags& tags) {
  return static_cast<FailedCapture>(
      tag_choice(tags, HiddenGame::rule_tag, hidden::failed_capture_names).value_or(0));
}

std::string rule_name(FailedCapture rule) {
  return std::string(text::name_in(hidden::failed_capture_names, rule));
}

}  // namespace

HiddenGame::HiddenGame(const chess::Position& start, const Tags& tags)
    : game_(start, rule_in(tags)),
      deal_(hidden::parse_values(tag_value(tags, deal_tag), start)),
      assisted_(tag_value(tags, assisted_tag) == "1"),
      snapshots_{snapshot_of(start)} {
  if (const auto index = tag_choice(tags, people_tag, people_names))
    people_ = people_names.at(*index);
  if (knows(Side::white) != knows(Side::black))
    half_known_.emplace(start, game_.rule(), knows(Side::white) ? Side::black : Side::white, deal_);
}

HiddenGame::HiddenGame(const hidden::Game& game)
    : game_(game.start(), game.rule()), snapshots_{snapshot_of(game.start())} {
  for (const hidden::Attempt& attempt : game.attempts()) add(attempt.move, attempt.failed);
}

void HiddenGame::deal(const chess::Position& start, chess::Rng& rng, Tags& tags) {
  tags[deal_tag] = hidden::to_text(hidden::deal(start, rng));
  tags.erase(assisted_tag);
}

Tags HiddenGame::tags_to_go_on(const std::string& people, chess::Rng& rng) const {
  // A side has 1,344 deals. With neither known, only a very long run of duels could need more
  // tries.
  constexpr int most_tries = 200'000;
  for (int tries = 0; tries < most_tries; ++tries) {
    hidden::Values values = hidden::deal(game_.start(), rng);
    for (const chess::Square man : hidden::valued(deal_)) values[man] = deal_[man];
    if (!is_explained_by(values)) continue;

    Tags tags = tags_with(values);
    const bool half_known = knows(Side::white) != knows(Side::black);
    tags[people_tag] =
        half_known ? name_of(knows(Side::white) ? Side::black : Side::white) : people;
    if (knows(Side::white) && knows(Side::black)) tags[assisted_tag] = "1";
    return tags;
  }
  throw InputError("no deal was found that explains its captures");
}

bool HiddenGame::is_explained_by(const hidden::Values& values) const {
  return std::all_of(game_.attempts().begin(), game_.attempts().end(),
                     [&](const hidden::Attempt& attempt) {
                       return !attempt.duel || attempt.duel->is_won(values) != attempt.failed;
                     });
}

std::unique_ptr<Game> HiddenGame::clone() const { return std::make_unique<HiddenGame>(*this); }

Labels HiddenGame::labels() const {
  const hidden::Values open = open_values();
  Labels labels;
  for (const Side side : chess::colors) {
    const hidden::Values placed = game_.field().placed(open, side);
    for (const chess::Square square : hidden::valued(placed))
      labels[square] = std::to_string(placed[square]);
  }
  return labels;
}

Guesses HiddenGame::guesses() const {
  const auto side = text::find_name<Side>(std::span(people_names).first(2), people_);
  if (!side || !knows(~*side) || result()) return {};
  hidden::View view(game_.start(), game_.rule(), *side, deal_);
  for (const hidden::Attempt& attempt : game_.attempts())
    view.observe(attempt.move, attempt.failed);

  Guesses guesses;
  for (const chess::Square square : game_.position().board().men[*side]) {
    const hidden::Chances chances = view.belief().chances(game_.field().man_on(square));
    for (std::size_t value = 0; value < chances.size(); ++value) {
      if (chances[value] > 0)
        guesses[square].push_back(
            {static_cast<int>(value), static_cast<int>(std::lround(100 * chances[value]))});
    }
  }
  return guesses;
}

std::string HiddenGame::fen() const { return chess::to_fen(game_.position()); }

GameRecord HiddenGame::record_of_play() const {
  GameRecord record{"hidden", chess::to_fen(game_.start()), {}, tags_with(deal_)};
  if (!people_.empty()) record.tags[people_tag] = people_;
  for (const hidden::Attempt& attempt : game_.attempts())
    record.moves.push_back(to_uci(attempt, chess::Castling::orthodox));
  return record;
}

ScoreSheet HiddenGame::score_sheet() const {
  ScoreSheet sheet{tags_with(open_values()), entries_};
  sheet.tags["Variant"] = "hidden";
  sheet.tags.merge(start_tags(game_.start()));
  return sheet;
}

bool HiddenGame::last_move_miscarried() const {
  return !entries_.empty() && game_.attempts().back().failed &&
         game_.rule() == FailedCapture::attacker_falls;
}

chess::Square HiddenGame::checked() const {
  const chess::Position& position = game_.position();
  return game_.field().king_is_exposed() ? position.board().king[~position.side_to_move()]
                                         : checked_king(position);
}

std::vector<Rule> HiddenGame::rules() const { return rules_of_hidden_values(game_.rule()); }

std::optional<Result> HiddenGame::result_of_play() const {
  const auto result = game_.result();
  return result ? std::optional(Result{result->winner, result->cause}) : std::nullopt;
}

std::vector<uci::OptionChange> HiddenGame::engine_options() const {
  return {{"UCI_Variant", "hidden"}, {rule_tag, rule_name(game_.rule())}};
}

std::string HiddenGame::engine_position() const {
  return uci::hidden_position_command(game_, deal_, game_.position().side_to_move());
}

void HiddenGame::check_engine_move(std::string_view move) const {
  static_cast<void>(chess::parse_uci_move(game_.position(), move));
}

std::vector<std::string> HiddenGame::legal_moves() const { return to_texts(game_.legal_moves()); }

std::vector<MoveDescription> HiddenGame::describe_legal_moves() const {
  return describe_moves(game_.position(), game_.legal_moves());
}

std::string HiddenGame::read_move(std::string_view typed) const {
  return to_uci(read_typed_move(game_.position(), typed), chess::Castling::orthodox);
}

void HiddenGame::play_move(std::string_view move) {
  const chess::Move parsed = parse(move);
  const std::optional<bool> failed = fails(parsed);
  if (!failed) throw Undecided(text::quote(move) + " cannot be decided without the whole deal");
  add(parsed, *failed);
}

void HiddenGame::restore_move(std::string_view move, bool failed) {
  const chess::Move parsed = parse(move);
  if (game_.field().duel(parsed) && fails(parsed) == !failed) {
    throw InputError(text::quote(move) +
                     (failed ? " is marked as failed, but the deal lets it succeed"
                             : " is not marked as failed, but the deal makes it fail"));
  }
  add(parsed, failed);
}

void HiddenGame::take_back_ply() {
  HiddenGame earlier(game_.start(), record().tags);
  for (const hidden::Attempt& attempt : game_.attempts()) {
    if (earlier.plies() + 1 == plies()) break;
    earlier.add(attempt.move, attempt.failed);
  }
  earlier.set_roster(roster());
  *this = earlier;
}

chess::Move HiddenGame::parse(std::string_view move) const {
  if (game_.field().king_is_exposed())
    throw InputError(text::quote(move) + " comes after the end of the game");
  return read_written_move(game_.position(), move);
}

bool HiddenGame::knows(Side side) const { return deal_[game_.start().board().king[side]] != 0; }

std::optional<bool> HiddenGame::fails(chess::Move move) const {
  const auto duel = game_.field().duel(move);
  if (!duel) return false;
  if (!knows(Side::white) || !knows(Side::black)) return std::nullopt;
  return !duel->is_won(deal_);
}

hidden::Values HiddenGame::open_values() const {
  // A result that comes only from a file reveals nothing, because the values that the file lacked
  // were dealt again. If the file had held all the values, the game would be marked as assisted.
  const bool is_over = result() && (assisted_ || !result_is_recorded());
  chess::Bitboard open;
  for (const Side side : chess::colors) {
    if (is_over || (people_ != "both" && people_ != name_of(side)))
      open |= game_.start().board().men[side];
  }
  return hidden::restricted(deal_, open);
}

Tags HiddenGame::tags_with(const hidden::Values& values) const {
  Tags tags = {{rule_tag, rule_name(game_.rule())}};
  if (hidden::valued(values).any()) tags[deal_tag] = hidden::to_text(values);
  if (assisted_) tags[assisted_tag] = "1";
  return tags;
}

void HiddenGame::add(chess::Move move, bool failed) {
  const chess::Position before = game_.position();
  if (half_known_) {
    hidden::View next = *half_known_;
    next.observe(move, failed);
    half_known_ = std::move(next);
  }
  game_.play(move, failed);

  if (game_.position().side_to_move() != before.side_to_move())
    snapshots_.push_back(snapshot_of(game_.position()));
  const char* const failure =
      game_.rule() == FailedCapture::refused ? "is refused" : "fails, and the attacker falls";
  entries_.push_back({before.fullmove_number(), before.side_to_move(),
                      describe_move(before, move, failed ? Checks::left_out : Checks::marked),
                      plies(), failed ? failure : ""});
}

}  // namespace ajeeb::games
