#include "bridge/voice/narration.hpp"

namespace ajeeb::voice {
namespace {

using text::sentence;

/// Nobody can keep a long list in their head.
std::string spoken(const std::vector<robot::PieceRequest>& requests) {
  constexpr std::size_t most_spoken = 3;
  if (requests.size() > most_spoken)
    return "put " + std::to_string(requests.size()) +
           " pieces on the board, as the page or the status command lists them";
  std::vector<std::string> parts;
  parts.reserve(requests.size());
  for (const robot::PieceRequest& request : requests) parts.push_back(describe(request));
  return text::join(parts, ", and ");
}

/// Empty for what need not be heard.
std::string spoken(const robot::Notice& notice) {
  using Kind = robot::Notice::Kind;
  if (notice.is_halt()) return "The arm has stopped.";
  switch (notice.kind) {
    case Kind::stop_unconfirmed: return "The arm may still be moving. Cut the power now.";
    case Kind::offline: return "The arm cannot be reached.";
    case Kind::set_up_board:
      return "Please set up the board. Confirm that on the page, or with the command: arm sync.";
    case Kind::supply_pieces: return "Please " + spoken(notice.requests) + '.';
    case Kind::moves_wait:
    case Kind::paused:
      return "The arm waits. Resume it on the page, or with the command: arm resume.";
    default: return "";
  }
}

std::vector<std::string> spoken(const host::Status& status) {
  std::vector<std::string> sentences;
  for (const robot::Notice& notice : status.notices) {
    if (std::string words = spoken(notice); !words.empty()) sentences.push_back(std::move(words));
  }
  return sentences;
}

}  // namespace

std::vector<std::string> narrate(const session::Scene& before, const session::Scene& after) {
  // Whoever joins is not told the game so far.
  if (before.revision == 0) return {};
  const session::SceneChange scene_change = find_scene_change(before, after);
  const session::View& view = after.view;
  std::vector<std::string> sentences;
  if (scene_change.rewritten)
    sentences.push_back(
        (view.entries.empty() ? "The starting position. " : "The position has changed. ") +
        sentence(name_of(view.to_move) + " to move"));
  for (const session::Entry& entry : scene_change.played)
    sentences.push_back(sentence(entry.description.spoken +
                                 (entry.failure.empty() ? "" : ". It " + entry.failure)));
  if (scene_change.ended) sentences.push_back(sentence(view.result));
  if (scene_change.advised)
    sentences.push_back("I suggest " + after.advice.front().description.spoken + '.');
  return sentences;
}

std::vector<std::string> narrate(const host::Status& before, const host::Status& after) {
  std::vector<std::string> sentences = spoken(after);
  for (const std::string& said : spoken(before)) std::erase(sentences, said);
  return sentences;
}

}  // namespace ajeeb::voice
