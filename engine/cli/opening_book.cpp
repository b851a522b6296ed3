#include "engine/cli/opening_book.hpp"

#include "engine/chess/epd.hpp"
#include "engine/chess/game.hpp"
#include "engine/pgn/chess_game.hpp"
#include "engine/text/errors.hpp"
#include "engine/text/text_file.hpp"
#include "engine/text/words.hpp"

namespace ajeeb::cli {

std::vector<chess::Position> read_opening_book(const std::string& file) {
  constexpr std::size_t largest_megabytes = 512;
  std::string text = text::read_file(file, largest_megabytes);
  std::vector<chess::Position> book;
  try {
    if (text::lower(file).ends_with(".pgn")) {
      pgn::PgnReader reader(std::move(text));
      while (const auto game = reader.next()) book.push_back(pgn::play_main_line(*game).position());
    } else {
      chess::read_epd(std::move(text), chess::Castling::chess960,
                      [&](const chess::EpdLine& line) { book.push_back(line.position); });
    }
  } catch (const InputError& error) {
    throw InputError(file + ", " + error.what());
  }
  std::erase_if(book,
                [](const chess::Position& last) { return chess::Game(last).ending().has_value(); });
  if (book.empty()) throw InputError(file + " has no position to play on from");
  return book;
}

}  // namespace ajeeb::cli
