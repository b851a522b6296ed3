#include "bridge/voice/narration.hpp"

namespace ajeeb::voice {
namespace {

using text::sentence;

/// Nobody can keep a long list in their head.
std::string spoken(const std::vector<host::PieceRequest>& requests) {
  constexpr std::size_t most_spoken = 3;
  if (requests.size() > most_spoken)
    return "put " + std::to_string(requests.size()) +
           " pieces on the board, as the page or the status command lists them";
  std::vector<std::string> parts;
  parts.reserve(requests.size());
  for (const host::PieceRequest& request : requests) parts.push_back(request.text);
  return text::join(parts, ", and ");
}

bool stands_still(const host::Status& status) {
  return !status.halt.empty() && status.stop == host::StopState::settled;
}

std::string request_in(const host::Status& status) {
  switch (status.waits_for) {
    case robot::Wait::board:
      return "Please set up the board. Confirm that on the page, or with the command: arm sync.";
    case robot::Wait::pieces: return "Please " + spoken(status.requests) + '.';
    case robot::Wait::word:
      return "The arm waits. Resume it on the page, or with the command: arm resume.";
    case robot::Wait::nothing: break;
  }
  return "";
}

}  // namespace

std::vector<std::string> narrate(const session::Scene& before, const session::Scene& after) {
  // Whoever joins is not told the game so far.
  if (before.revision == 0) return {};
  const session::News news = news_between(before, after);
  const session::View& view = after.view;
  std::vector<std::string> sentences;
  if (news.rewritten)
    sentences.push_back(
        (view.entries.empty() ? "The starting position. " : "The position has changed. ") +
        sentence(name_of(view.to_move) + " to move"));
  for (const session::Entry& entry : news.played)
    sentences.push_back(
        sentence(entry.card.spoken + (entry.failure.empty() ? "" : ". It " + entry.failure)));
  if (news.ended) sentences.push_back(sentence(view.result));
  if (news.advised) sentences.push_back("I suggest " + after.advice.front().card.spoken + '.');
  return sentences;
}

std::vector<std::string> narrate(const host::Status& before, const host::Status& after) {
  std::vector<std::string> sentences;
  if (!stands_still(before) && stands_still(after)) sentences.emplace_back("The arm has stopped.");
  if (before.stop != after.stop && after.stop == host::StopState::unconfirmed)
    sentences.emplace_back("The arm may still be moving. Cut the power now.");
  if (before.fault.empty() && !after.fault.empty())
    sentences.emplace_back("The arm cannot be reached.");
  if (const std::string request = request_in(after);
      !request.empty() && request != request_in(before))
    sentences.push_back(request);
  return sentences;
}

}  // namespace ajeeb::voice
