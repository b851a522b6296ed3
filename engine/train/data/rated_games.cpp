#include "engine/train/data/rated_games.hpp"

#include "engine/pgn/chess_game.hpp"
#include "engine/text/errors.hpp"
#include "engine/text/text_file.hpp"
#include "engine/text/words.hpp"

namespace ajeeb::train {
namespace {

std::optional<int> rating_in(const pgn::PgnGame& game, const std::string& tag) {
  const auto found = game.tags.find(tag);
  const auto number = text::to_integer(found == game.tags.end() ? "" : found->second.text);
  if (!number || *number <= 0 || *number > 4000) return std::nullopt;
  return static_cast<int>(*number);
}

std::optional<chess::Color> winner_of(const pgn::PgnGame& game) {
  if (game.result == "1-0") return chess::Color::white;
  return game.result == "0-1" ? std::optional(chess::Color::black) : std::nullopt;
}

}  // namespace

RatedGames::RatedGames(const std::filesystem::path& file) {
  constexpr std::size_t largest_megabytes = 2048;
  constexpr std::size_t held_out_period = 25;
  pgn::PgnReader reader(text::read_file(file, largest_megabytes));
  while (const std::optional<pgn::PgnGame> game = reader.next()) {
    const std::optional<int> white = rating_in(*game, "whiteelo");
    const std::optional<int> black = rating_in(*game, "blackelo");
    if (!white || !black || game->tags.contains("fen") || game->main_line.moves().empty()) continue;
    const bool is_held_out = (training.size() + held_out.size() + 1) % held_out_period == 0;
    (is_held_out ? held_out : training)
        .push_back({pgn::play_main_line(*game).moves(), {{*white, *black}}, winner_of(*game)});
  }
  if (training.empty())
    throw InputError(file.string() + " has no game with both WhiteElo and BlackElo");
}

}  // namespace ajeeb::train
