#include "engine/train/data/game_shard.hpp"

#include <algorithm>
#include <utility>

#include "engine/checksum/crc32c.hpp"
#include "engine/chess/fen.hpp"
#include "engine/search/score.hpp"
#include "engine/text/errors.hpp"

namespace ajeeb::train {
namespace {

constexpr std::string_view games_header = "ajeeb samples 3\n";
/// Its games do not say where they start.
constexpr std::string_view version_2_header = "ajeeb samples 2\n";

/// The file's order of moves, which does not depend on the move generator.
int sort_key(chess::Move move) {
  return (static_cast<int>(move.from()) * 64 + static_cast<int>(move.to())) * 8 +
         static_cast<int>(move.promotion());
}

std::size_t index_of(const chess::Position& position, chess::Move move) {
  const chess::MoveList legal = position.legal_moves();
  return static_cast<std::size_t>(std::count_if(legal.begin(), legal.end(), [&](chess::Move other) {
    return sort_key(other) < sort_key(move);
  }));
}

[[noreturn]] void refuse_damage() { throw InputError("is damaged"); }

/// The inverse of `index_of`. Sorting all the moves would take a sixth of a training's time, so it
/// first finds the origin by counting.
chess::Move move_at(const chess::Position& position, std::size_t index) {
  chess::MoveList legal = position.legal_moves();
  if (index >= legal.size()) refuse_damage();
  chess::BySquare<std::uint8_t> moves_from{};
  for (const chess::Move move : legal) ++moves_from[move.from()];
  chess::Square origin{};
  for (const chess::Square square : position.board().men[position.side_to_move()]) {
    origin = square;
    if (index < moves_from[origin]) break;
    index -= moves_from[origin];
  }
  std::size_t kept = 0;
  for (const chess::Move move : legal) {
    legal[kept] = move;
    kept += move.from() == origin ? 1U : 0U;
  }
  std::nth_element(&legal[0], &legal[index], &legal[0] + kept,
                   [](chess::Move a, chess::Move b) { return sort_key(a) < sort_key(b); });
  return legal[index];
}

/// LEB128: seven bits to a byte, the low ones first.
void put_number(std::string& bytes, std::size_t number) {
  for (; number >= 128; number /= 128) bytes += static_cast<char>(128 + number % 128);
  bytes += static_cast<char>(number);
}

std::size_t take_number(std::string_view& bytes) {
  std::size_t number = 0;
  for (int shift = 0; shift <= 14 && !bytes.empty(); shift += 7) {
    const auto byte = static_cast<std::uint8_t>(bytes.front());
    bytes.remove_prefix(1);
    number |= std::size_t{byte % 128U} << shift;
    if (byte < 128) return number;
  }
  refuse_damage();
}

// Zigzag coding: 0, -1, 1, -2 and so on become 0, 1, 2, 3.
std::size_t to_zigzag(int number) {
  return static_cast<std::size_t>(number >= 0 ? 2 * number : -2 * number - 1);
}
int from_zigzag(std::size_t code) {
  const auto half = static_cast<int>(code / 2);
  return code % 2 == 0 ? half : -half - 1;
}

std::string take_text(std::string_view& bytes) {
  const std::size_t length = take_number(bytes);
  if (length > bytes.size()) refuse_damage();
  return std::string(std::exchange(bytes, bytes.substr(length)).substr(0, length));
}

ScoredGame take_game(std::string_view& bytes, std::string start) {
  const std::size_t random_plies = take_number(bytes);
  const std::size_t plies = random_plies + take_number(bytes);
  ScoredGame game{.half_points = static_cast<int>(take_number(bytes)), .start = std::move(start)};
  if (game.half_points > 2) refuse_damage();
  chess::Position position = game.start_position();
  eval::Score score = 0;
  for (std::size_t ply = 0; ply < plies; ++ply) {
    game.moves.push_back(move_at(position, take_number(bytes)));
    position = position.after(game.moves.back());
    if (ply < random_plies) continue;
    game.scores.push_back(score += from_zigzag(take_number(bytes)));
    if (std::abs(score) > search::mate_score) refuse_damage();
  }
  return game;
}

}  // namespace

chess::Position ScoredGame::start_position() const {
  return start.empty() ? chess::Position::initial() : chess::parse_fen(start);
}

bool holds_games(std::string_view bytes) {
  return bytes.starts_with(games_header) || bytes.starts_with(version_2_header);
}

std::string encode_games(std::span<const ScoredGame> games) {
  std::string bytes;
  for (const ScoredGame& game : games) {
    const std::size_t random_plies = game.moves.size() - game.scores.size();
    put_number(bytes, game.start.size());
    bytes += game.start;
    put_number(bytes, random_plies);
    put_number(bytes, game.scores.size());
    put_number(bytes, static_cast<std::size_t>(game.half_points));
    chess::Position position = game.start_position();
    eval::Score previous = 0;
    for (std::size_t ply = 0; ply < game.moves.size(); ++ply) {
      put_number(bytes, index_of(position, game.moves[ply]));
      position = position.after(game.moves[ply]);
      if (ply < random_plies) continue;
      put_number(bytes, to_zigzag(game.scores[ply - random_plies] - previous));
      previous = game.scores[ply - random_plies];
    }
  }
  return std::string(games_header) + bytes + checksum::crc32c_bytes(bytes);
}

std::vector<ScoredGame> decode_games(std::string_view bytes) {
  if (!holds_games(bytes)) throw InputError("is not a shard of version 2 or 3");
  const bool has_starts = bytes.starts_with(games_header);
  bytes.remove_prefix(games_header.size());
  std::string_view body =
      bytes.substr(0, bytes.size() - std::min(bytes.size(), checksum::crc32c_size));
  if (bytes.substr(body.size()) != checksum::crc32c_bytes(body))
    throw InputError("is damaged or cut short: it does not match its checksum");
  std::vector<ScoredGame> games;
  while (!body.empty()) games.push_back(take_game(body, has_starts ? take_text(body) : ""));
  return games;
}

}  // namespace ajeeb::train
