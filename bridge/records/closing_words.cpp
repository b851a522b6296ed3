#include "bridge/records/closing_words.hpp"

#include "engine/text/words.hpp"

namespace ajeeb::records {

std::optional<ClosingWords> read_closing_words(std::span<const pgn::SourceText> words,
                                               games::Side to_move) {
  constexpr std::size_t longest_phrase = 5;
  if (words.size() > longest_phrase) return std::nullopt;
  std::optional<games::Side> named;
  std::vector<std::string> phrase;
  for (const pgn::SourceText& written : words) {
    const std::string word =
        text::lower(written.text.substr(0, written.text.find_last_not_of(".!") + 1));
    if (phrase.empty() && !named && (word == "white" || word == "black")) {
      named = games::parse_side(word);
    } else if (word != "and") {
      phrase.push_back(word);
    }
  }

  const auto is_one_of =
      [said = text::join(phrase, " ")](std::initializer_list<std::string_view> phrases) {
        return std::ranges::find(phrases, said) != phrases.end();
      };
  if (is_one_of({"resigns", "resigned", "resign", "lost on time", "loses on time"}))
    return ClosingWords{games::Result{~named.value_or(to_move)}};
  if (named && is_one_of({"wins", "won", "wins on time", "won on time"}))
    return ClosingWords{games::Result{named}};
  if (named) return std::nullopt;
  if (is_one_of({"draw", "drawn", "draw agreed", "drawn game"}))
    return ClosingWords{games::Result()};
  if (is_one_of({"checkmate", "stalemate"})) return ClosingWords();
  return std::nullopt;
}

}  // namespace ajeeb::records
