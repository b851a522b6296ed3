#include "bridge/voice/narration.hpp"

namespace ajeeb::voice {
namespace {

using text::sentence;

std::string request_in(const host::Status& status) {
  switch (status.waits_for) {
    case arm::Wait::board: return "Please check the board, and say whether it is set up.";
    case arm::Wait::pieces: return "Please " + status.errand + '.';
    case arm::Wait::word: return "The arm waits for your word.";
    case arm::Wait::nothing: break;
  }
  return "";
}

}  // namespace

std::vector<std::string> narrate(const match::Scene& before, const match::Scene& after) {
  // Whoever joins is not told the game so far.
  if (before.revision == 0) return {};
  const match::News news = news_between(before, after);
  const match::View& view = after.view;
  std::vector<std::string> sentences;
  if (news.rewritten)
    sentences.push_back(
        (view.entries.empty() ? "The starting position. " : "The position has changed. ") +
        sentence(name_of(view.to_move) + " to move"));
  for (const match::Entry& entry : news.played)
    sentences.push_back(
        sentence(entry.card.spoken + (entry.failure.empty() ? "" : ". It " + entry.failure)));
  if (news.ended) sentences.push_back(sentence(view.result));
  if (news.advised) sentences.push_back("I suggest " + after.advice.front().card.spoken + '.');
  return sentences;
}

std::vector<std::string> narrate(const host::Status& before, const host::Status& after) {
  std::vector<std::string> sentences;
  if (before.halt.empty() && !after.halt.empty()) sentences.emplace_back("The arm has stopped.");
  if (before.fault.empty() && !after.fault.empty())
    sentences.emplace_back("The arm cannot be reached.");
  if (const std::string request = request_in(after);
      !request.empty() && request != request_in(before))
    sentences.push_back(request);
  return sentences;
}

}  // namespace ajeeb::voice
