#include "engine/train/data/match_games.hpp"

#include <charconv>

#include "engine/chess/fen.hpp"
#include "engine/pgn/chess_game.hpp"
#include "engine/text/errors.hpp"
#include "engine/text/text_file.hpp"
#include "engine/text/words.hpp"

namespace ajeeb::train {
namespace {

/// A mate is written "+M5". It counts as the largest evaluation.
std::optional<eval::Score> score_in(std::string_view comment) {
  std::string_view word = text::Words(comment).next();
  const int sign = word.starts_with('-') ? -1 : 1;
  if (word.starts_with('-') || word.starts_with('+')) word.remove_prefix(1);
  if (word.starts_with('M')) return sign * eval::max_evaluation;
  double pawns = 0;
  if (std::from_chars(word.data(), word.data() + word.size(), pawns).ec != std::errc() ||
      !std::isfinite(pawns))
    return std::nullopt;
  constexpr double largest = eval::max_evaluation;
  return sign * static_cast<eval::Score>(std::lround(std::clamp(100 * pawns, 0.0, largest)));
}

/// White's half points, if the play has decided the game.
std::optional<int> result_of(const pgn::PgnGame& written) {
  if (const auto cause = written.tags.find("termination"); cause != written.tags.end() &&
                                                           cause->second.text != "normal" &&
                                                           cause->second.text != "adjudication")
    return std::nullopt;
  if (written.result == "1/2-1/2") return 1;
  if (written.result == "1-0") return 2;
  return written.result == "0-1" ? std::optional(0) : std::nullopt;
}

std::optional<ScoredGame> scored_game_of(const pgn::PgnGame& written) {
  const std::optional<int> half_points = result_of(written);
  if (!half_points) return std::nullopt;
  const chess::Game game = pgn::play_main_line(written);
  std::vector<std::optional<eval::Score>> scores(game.moves().size());
  for (const pgn::Note& note : written.notes) {
    if (note.kind == pgn::Note::Kind::comment && note.moves_before > 0 &&
        !scores[note.moves_before - 1])
      scores[note.moves_before - 1] = score_in(note.text);
  }

  ScoredGame scored{game.moves(), {}, *half_points, to_fen(game.start())};
  for (std::size_t ply = 0; ply < scores.size(); ++ply) {
    if (const std::optional<eval::Score> score = scores[ply]) {
      scored.scores.push_back(eval::for_mover(game.positions()[ply], *score));
    } else if (!scored.scores.empty()) {
      return std::nullopt;  // Only the moves of the opening may lack a score.
    }
  }
  return scored.scores.empty() ? std::nullopt : std::optional(scored);
}

}  // namespace

MatchGames MatchGames::read(const std::filesystem::path& file) {
  constexpr std::size_t largest_megabytes = 2048;
  pgn::PgnReader reader(text::read_file(file, largest_megabytes), pgn::Notes::kept);
  MatchGames found;
  try {
    while (const std::optional<pgn::PgnGame> written = reader.next()) {
      if (std::optional<ScoredGame> game = scored_game_of(*written)) {
        found.games.push_back(std::move(*game));
      } else {
        ++found.left_out;
      }
    }
  } catch (const InputError& error) {
    throw InputError(file.string() + ", " + error.what());
  }
  if (found.games.empty())
    throw InputError(file.string() + " has no finished game with a score after each move");
  return found;
}

void MatchGames::write_shards(const std::filesystem::path& folder, const std::string& name) const {
  constexpr std::size_t games_in_a_shard = 1000;
  constexpr std::size_t largest_megabytes = 64;
  std::map<std::filesystem::path, std::string> shards;
  for (std::size_t done = 0; done < games.size(); done += games_in_a_shard) {
    const std::string number = std::to_string(done / games_in_a_shard + 1);
    const std::size_t count = std::min(games_in_a_shard, games.size() - done);
    const auto file = folder / (name + '-').append(number).append(".samples");
    shards[file] = encode_games(std::span(games).subspan(done, count));
    if (exists(file) && text::read_bytes(file, largest_megabytes) != shards[file])
      throw InputError(file.string() +
                       " holds other games. Rename the PGN file, or give another folder");
  }
  std::filesystem::create_directories(folder);
  for (const auto& [file, bytes] : shards) write_atomically(file, bytes);
}

}  // namespace ajeeb::train
