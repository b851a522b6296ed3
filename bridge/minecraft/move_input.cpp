#include "bridge/minecraft/move_input.hpp"

#include <fmt/core.h>

#include <utility>

namespace ajeeb::minecraft {
namespace {

using games::MoveDescription;

chess::Square square_of(const std::string& name) { return chess::parse_square(name).value(); }
chess::Piece piece_of(const std::string& letter) {
  return chess::parse_any_piece(letter.front()).value();
}

/// "The black pawn on d5 is 8." Empty for a piece with no value.
std::string value_on(const std::string& square, const session::View& view) {
  const session::Man* const man = view.man_on(square);
  if (man == nullptr || (man->label.empty() && man->guesses.empty())) return "";
  return fmt::format("The {} on {} is {}. ", man->name, square,
                     man->label.empty() ? man->odds() : man->label);
}

}  // namespace

std::string status_text(const session::Scene& scene) {
  const session::View& view = scene.view;
  if (!view.result.empty())
    return text::sentence(view.result) +
           (scene.controlled ? "" : " Hit the gold rim for a new game.");
  if (scene.controlled) return text::sentence(describe(scene.owner) + " is running this game");
  if (scene.turn == session::Turn::nobody)
    return text::sentence("this game is from " + describe(scene.owner)) +
           " Begin a new one on the page or at the console.";
  if (scene.turn == session::Turn::engine)
    return scene.opponent.fault.empty()
               ? "It is the engine's move."
               : text::sentence(scene.opponent.fault) + " Hit the gold rim to try again.";
  return fmt::format("{}It is {}'s move. {}", view.checked.empty() ? "" : "Check! ",
                     name_of(view.to_move), view.constraint);
}

MoveInput::Outcome MoveInput::hit(chess::Square square, const session::Scene& scene) {
  const std::string name = name_of(square);
  if (choices_.contains(name)) return finish(choices_.at(name));
  if (!choices_.empty() ||
      (!path_.empty() && path_.back() == name && scene.moves_along(path_, name).empty())) {
    clear();
    return {};
  }
  Outcome outcome = path_.empty() ? pick_up(name, scene) : go_to(name, scene);
  outcome.chat.insert(0, value_on(name, scene.view));
  return outcome;
}

MoveInput::Outcome MoveInput::pick_up(const std::string& square, const session::Scene& scene) {
  if (!scene.moves_along({}, square).empty()) {
    path_ = {square};
    return {};
  }
  const session::Man* const man = scene.view.man_on(square);
  if (man == nullptr || scene.offered.empty() ||
      color_of(piece_of(man->letter)) != scene.view.to_move)
    return {status_text(scene)};
  return {fmt::format("That {} has no legal move. {}", man->name, status_text(scene))};
}

MoveInput::Outcome MoveInput::go_to(const std::string& square, const session::Scene& scene) {
  std::vector<MoveDescription> descriptions = scene.moves_along(path_, square);
  for (const MoveDescription& description : scene.moves_along(path_)) {
    if (description.other_end == square) return finish(description);
  }
  if (descriptions.empty()) {
    if (!scene.moves_along({}, square).empty()) return pick_up(square, scene);
    if (!scene.view.square_names.empty() && !scene.view.square_names.contains(square))
      return {"That square is not used in this game."};
    std::vector<std::string> tried;
    for (const std::string& name : path_) tried.push_back(scene.view.name_of_square(name));
    return {.move = text::join(tried, "-") + '-' + scene.view.name_of_square(square)};
  }

  path_.push_back(square);
  if (descriptions.front().path != path_) return {"The jump continues. Hit the next square."};
  if (descriptions.size() == 1) return finish(descriptions.front());

  std::sort(descriptions.begin(), descriptions.end(),
            [](const MoveDescription& a, const MoveDescription& b) {
              return piece_of(a.becomes) > piece_of(b.becomes);
            });
  chess::Square shown_on = square_of(square);
  for (const MoveDescription& description : descriptions) {
    choices_[name_of(shown_on)] = description;
    shown_on = shown_on - forward(scene.view.to_move);
  }
  return {"Hit the piece that you want to promote to."};
}

MoveInput::Outcome MoveInput::finish(const MoveDescription& description) {
  Outcome outcome{.move = description.move};
  clear();
  return outcome;
}

Picture MoveInput::picture(const session::Scene& scene) const {
  Picture picture;
  for (const session::Man& man : scene.view.men)
    picture[square_of(man.square)].piece = piece_of(man.letter);
  if (path_.empty()) return picture;

  const chess::Piece held =
      std::exchange(picture[square_of(path_.front())].piece, chess::Piece::none);
  picture[square_of(path_.back())] = {held, true};
  for (const auto& [square, description] : choices_)
    picture[square_of(square)] = {piece_of(description.becomes), false, true};
  for (const MoveDescription& description : scene.moves_along(path_)) {
    if (description.path.size() > path_.size())
      picture[square_of(description.path[path_.size()])].lit = true;
  }
  return picture;
}

}  // namespace ajeeb::minecraft
