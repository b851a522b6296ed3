#include "bridge/games/hidden_game.hpp"

#include <cmath>

#include "engine/chess/notation.hpp"
#include "engine/chess/typed_move.hpp"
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
  return std::ranges::all_of(game_.attempts(), [&](const hidden::Attempt& attempt) {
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
  for (const chess::Square square : position().board().men[*side]) {
    const hidden::Chances chances = view.belief().chances(game_.field().man_on(square));
    for (std::size_t value = 0; value < chances.size(); ++value) {
      if (chances[value] > 0)
        guesses[square].push_back(
            {static_cast<int>(value), static_cast<int>(std::lround(100 * chances[value]))});
    }
  }
  return guesses;
}

GameRecord HiddenGame::record_of_play() const {
  GameRecord record{"hidden", chess::to_fen(game_.start()), {}, tags_with(deal_)};
  if (!people_.empty()) record.tags[people_tag] = people_;
  for (const hidden::Attempt& attempt : game_.attempts())
    record.moves.push_back(to_uci(attempt, chess::Castling::orthodox));
  return record;
}

ScoreSheet HiddenGame::score_sheet_after(std::size_t skipped) const {
  ScoreSheet sheet{tags_with(open_values()),
                   {entries_.begin() + static_cast<std::ptrdiff_t>(skipped), entries_.end()}};
  sheet.tags["Variant"] = "hidden";
  sheet.tags.merge(start_tags(game_.start()));
  return sheet;
}

bool HiddenGame::last_move_miscarried() const {
  return !entries_.empty() && game_.attempts().back().failed &&
         game_.rule() == FailedCapture::attacker_falls;
}

chess::Square HiddenGame::checked() const {
  return game_.field().king_is_exposed() ? position().board().king[~position().side_to_move()]
                                         : ChessVariant::checked();
}

std::optional<Result> HiddenGame::result_of_play() const {
  const auto result = game_.result();
  return result ? std::optional(Result{result->winner, result->cause}) : std::nullopt;
}

std::vector<uci::OptionChange> HiddenGame::engine_options() const {
  return {{"UCI_Variant", "hidden"}, {rule_tag, rule_name(game_.rule())}};
}

std::string HiddenGame::engine_position() const {
  return uci::hidden_position_command(game_, deal_, position().side_to_move());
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
  return read_written_move(position(), move);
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
  const chess::Position before = position();
  if (half_known_) {
    hidden::View next = *half_known_;
    next.observe(move, failed);
    half_known_ = std::move(next);
  }
  game_.play(move, failed);

  if (position().side_to_move() != before.side_to_move())
    snapshots_.push_back(snapshot_of(position()));
  const char* const failure =
      game_.rule() == FailedCapture::refused ? "is refused" : "fails, and the attacker falls";
  entries_.push_back({before.fullmove_number(), before.side_to_move(),
                      describe_move(before, move, failed ? Checks::left_out : Checks::marked),
                      plies(), failed ? failure : ""});
}

std::vector<Rule> HiddenGame::rules() const {
  const Rule::Picture before{"Your pawn attacks a 6", {"p6 .", ". P?"}};
  const Rule::Picture success{"It is a 6 or an 8: it takes", {"P? .", ". ."}};
  const Rule falls{"A failed capture",
                   "The attacker falls: it leaves the board, and the turn passes. If that leaves "
                   "its own king attacked, its player loses at once.",
                   {before, success, {"It is a 3 or a 4: it falls", {"p6 .", ". ."}}}};
  const Rule refused{"A failed capture",
                     "It is refused: nothing moves, and the player chooses another move. With none "
                     "left, it is checkmate or stalemate.",
                     {before, success, {"It is a 3 or a 4: move again", {"p6 .", ". P?"}}}};
  return {{"The deal",
           "This is chess, but every piece has a value. You see your opponent's values, and never "
           "your own. Each side's values are shuffled within each kind of piece, and a promoted "
           "piece is an 8.",
           {{"Each side is dealt these", {"p3 p3 p3 p3 p3 p4 p6 p8", "r4 n5 b6 q9 k10 b6 n7 r8"}}}},
          {"Captures",
           "A capture succeeds if the attacker's value is at least the defender's. Taking a queen, "
           "taking en passant and capturing with promotion always succeed. Any piece gives check."},
          game_.rule() == FailedCapture::refused ? refused : falls,
          {"Working out your values",
           "Each capture that could fail, by either side, tells you something of your own piece, "
           "and so of the others of its kind. All values are shown when the game ends.",
           {{"If this knight takes the 6", {"b6 . .", ". . N?"}},
            {"it is your 7, and the other your 5", {"N7 . .", ". N5 ."}}}}};
}

}  // namespace ajeeb::games
