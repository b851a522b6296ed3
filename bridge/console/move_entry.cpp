#include "bridge/console/move_entry.hpp"

#include <utility>

namespace ajeeb::console {
namespace {

/// Empty unless `typed` is a list of numbered squares.
std::vector<std::string> numbered_squares(std::string typed, const session::View& view) {
  std::replace_if(
      typed.begin(), typed.end(), [](char c) { return c == '-' || text::lower(c) == 'x'; }, ' ');
  std::vector<std::string> squares;
  for (text::Words words(typed); !words.done();) {
    const std::string_view word = words.next();
    const auto named = std::find_if(view.square_names.begin(), view.square_names.end(),
                                    [&](const auto& square) { return square.second == word; });
    if (named == view.square_names.end()) return {};
    squares.push_back(named->first);
  }
  return squares;
}

}  // namespace

std::optional<std::string> MoveEntry::add(const std::string& typed, const session::Scene& scene) {
  const std::vector<std::string> squares = numbered_squares(typed, scene.view);
  std::vector<std::string> continued = std::exchange(path_, {});
  if (squares.empty()) return typed;
  if (!continued.empty() && continued.back() == squares.front()) continued.pop_back();
  continued.insert(continued.end(), squares.begin(), squares.end());

  // Squares that do not continue the current move may begin another one.
  for (const std::vector<std::string>& path : {continued, squares}) {
    const std::vector<games::MoveDescription> descriptions = scene.moves_along(path);
    if (descriptions.empty()) continue;
    if (descriptions.front().path == path) return descriptions.front().move;
    path_ = path;
    return std::nullopt;
  }
  if (squares.size() > 1) return typed;
  const std::string& name = scene.view.square_names.at(squares.front());
  throw InputError(continued.size() > 1
                       ? "that piece cannot go to " + name + "; begin the move again"
                       : "no move begins on " + name);
}

}  // namespace ajeeb::console
