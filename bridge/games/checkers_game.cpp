#include "bridge/games/checkers_game.hpp"

#include <utility>

#include "engine/checkers/notation.hpp"

namespace ajeeb::games {
namespace {

MoveDescription describe_checkers_move(const checkers::Position& position, chess::Move move) {
  const std::string text = to_text(position, move);
  MoveDescription description{.move = text, .written = text, .plain = text};
  const char* joint = position.must_capture() ? " jumps to " : " to ";
  for (const chess::Square square : position.route_of(move)) {
    if (!description.path.empty()) description.spoken += std::exchange(joint, ", to ");
    description.spoken += std::to_string(checkers::number_of(square));
    description.path.push_back(name_of(square));
  }
  if (!position.kings.contains(move.from()) && position.after(move).kings.contains(move.to()))
    description.spoken += ", and is crowned";
  return description;
}

}  // namespace

std::unique_ptr<Game> CheckersGame::clone() const { return std::make_unique<CheckersGame>(*this); }

Snapshot CheckersGame::snapshot(std::size_t ply) const {
  const checkers::Position& position = game_.positions().at(ply);
  return {position.placement(), position.side_to_move};
}

std::string CheckersGame::fen() const { return to_fen(game_.position()); }

GameRecord CheckersGame::record_of_play() const {
  GameRecord record{"checkers", to_fen(game_.start())};
  for (std::size_t ply = 0; ply < plies(); ++ply)
    record.moves.push_back(to_text(game_.positions()[ply], game_.moves()[ply]));
  return record;
}

ScoreSheet CheckersGame::score_sheet_after(std::size_t skipped) const {
  ScoreSheet sheet{{{"GameType", game_type}}};
  if (game_.start().key() != checkers::Position::initial().key())
    sheet.tags.insert({{"SetUp", "1"}, {"FEN", to_fen(game_.start())}});
  const std::size_t plies_before_start = game_.start().side_to_move == Side::white ? 1 : 0;
  for (std::size_t ply = skipped; ply < plies(); ++ply) {
    const checkers::Position& before = game_.positions()[ply];
    const int number = static_cast<int>((plies_before_start + ply) / 2) + 1;
    sheet.entries.push_back({number, before.side_to_move,
                             describe_checkers_move(before, game_.moves()[ply]), ply + 1, "",
                             Side::black, to_short_text(before, game_.moves()[ply])});
  }
  return sheet;
}

Labels CheckersGame::square_names() const {
  Labels names;
  for (const chess::Square square : checkers::dark_squares)
    names[square] = std::to_string(checkers::number_of(square));
  return names;
}

std::string CheckersGame::constraint() const {
  return game_.position().must_capture()
             ? "A capture is compulsory: " + text::join(legal_moves(), " or ") + '.'
             : "";
}

std::optional<Result> CheckersGame::result_of_play() const {
  constexpr chess::EnumArray<checkers::Ending, std::string_view, 4> causes = {
      "taking every piece", "blocking every move", "threefold repetition", "the forty-move rule"};
  const auto ending = game_.ending();
  if (!ending) return std::nullopt;
  Result result{.cause = causes[*ending]};
  if (!is_draw(*ending)) result.winner = ~game_.position().side_to_move;
  return result;
}

std::vector<uci::OptionChange> CheckersGame::engine_options() const {
  return {{"UCI_Variant", "checkers"}};
}

std::string CheckersGame::engine_position() const { return uci::position_command(game_); }

void CheckersGame::check_engine_move(std::string_view move) const {
  static_cast<void>(read_move(move));
}

std::vector<std::string> CheckersGame::legal_moves() const {
  std::vector<std::string> texts;
  for (const chess::Move move : game_.position().legal_moves())
    texts.push_back(to_text(game_.position(), move));
  return texts;
}

std::vector<MoveDescription> CheckersGame::describe_legal_moves() const {
  std::vector<MoveDescription> descriptions;
  for (const chess::Move move : game_.position().legal_moves())
    descriptions.push_back(describe_checkers_move(game_.position(), move));
  return descriptions;
}

std::string CheckersGame::read_move(std::string_view typed) const {
  return to_text(game_.position(), checkers::parse_move(game_.position(), text::trim(typed)));
}

void CheckersGame::play_move(std::string_view move) {
  game_.play(checkers::parse_move(game_.position(), move));
}

std::vector<Rule> CheckersGame::rules() const {
  return {
      {"The aim",
       "Black moves first. You win when your opponent has no move: every piece is taken or "
       "blocked."},
      {"The moves",
       "A man steps diagonally forward to an empty square. The dark squares are numbered from 1 to "
       "32, beginning on Black's side, and a move is written as 11-15."},
      {"Captures",
       "A piece captures by jumping over an enemy to the empty square beyond. If you can capture "
       "you must, though you may choose which. A piece that can jump again must go on, as in "
       "15x24x31.",
       {{"White must jump", {". . .", ". m .", "M . ."}}, {"After", {". . M", ". . .", ". . ."}}}},
      {"Kings",
       "A man that reaches the far row is crowned, which ends its move. A king steps and jumps "
       "backwards too.",
       {{"A man and a king", {". M . D"}}}},
      {"Draws",
       "The game is drawn if a position comes up three times, or after forty moves each with no "
       "capture and no man moved."}};
}

}  // namespace ajeeb::games
