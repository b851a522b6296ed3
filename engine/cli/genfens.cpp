#include <charconv>
#include <iostream>
#include <limits>

#include "engine/chess/fen.hpp"
#include "engine/cli/arguments.hpp"
#include "engine/cli/commands.hpp"
#include "engine/cli/opening_book.hpp"
#include "engine/players/opponents.hpp"
#include "engine/players/random_opening.hpp"
#include "engine/text/errors.hpp"
#include "engine/text/words.hpp"

namespace ajeeb::cli {
namespace {

std::uint64_t parse_seed(std::string_view word) {
  std::uint64_t seed = 0;
  const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), seed);
  if (error != std::errc() || end != word.data() + word.size())
    throw UsageError("the seed must be a 64-bit number, not " + text::quote(word));
  return seed;
}

}  // namespace

// OpenBench passes the whole command as one word, and "quit" as another.
int run_genfens(std::span<const std::string> words) {
  std::vector<std::string> all;
  for (text::Words first(words.front()); !first.done();) all.emplace_back(first.next());
  all.insert(all.end(), words.begin() + 1, words.end());
  auto next = [&all, taken = std::size_t{1}]() mutable {
    return taken < all.size() ? all[taken++] : "";
  };

  const int count = parse_number("the count", next(), 1, std::numeric_limits<int>::max());
  std::uint64_t seed = 1;
  std::vector<chess::Position> book;
  std::optional<int> wanted_plies;
  search::Score widest_lead = 200;
  for (std::string word = next(); !word.empty() && word != "quit"; word = next()) {
    if (word == "seed") {
      seed = parse_seed(next());
    } else if (word == "book") {
      const std::string file = next();
      if (file.empty()) throw UsageError("book needs a file, or None");
      if (file != "None") book = read_opening_book(file);
    } else if (word == "plies") {
      wanted_plies = parse_number("plies", next(), 0, 100);
    } else if (word == "lead") {
      widest_lead = parse_number("lead", next(), 1, 10'000);
    } else {
      throw UsageError("genfens takes seed, book, plies and lead, not " + text::quote(word));
    }
  }

  const auto plies = static_cast<std::size_t>(wanted_plies.value_or(book.empty() ? 8 : 4));
  if (book.empty()) book.push_back(chess::Position::initial());
  chess::Rng rng(seed);
  const auto judge = search::opponents().front().make();
  for (int made = 0; made < count; ++made) {
    const chess::Position& start = book[rng.below(book.size())];
    const chess::Game game =
        random_opening(start, plies + rng.below(2), widest_lead, *judge, {}, rng);
    std::cout << "info string genfens " << chess::to_fen(game.position()) << std::endl;
  }
  return exit_done;
}

}  // namespace ajeeb::cli
