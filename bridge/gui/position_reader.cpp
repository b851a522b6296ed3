#include "bridge/gui/position_reader.hpp"

#include <set>

#include "bridge/games/checkers_game.hpp"
#include "bridge/games/chess_game.hpp"
#include "bridge/games/hidden_game.hpp"
#include "engine/uci/hidden_position.hpp"

namespace ajeeb::gui {

std::string PositionReader::note(const uci::OptionChange& change) {
  const std::string name = text::lower(change.name);
  const std::string value = text::lower(change.value);
  if (name == "uci_chess960" && (value == "true" || value == "false")) {
    castling_ = value == "true" ? chess::Castling::chess960 : chess::Castling::orthodox;
  } else if (name == "failedcapture") {
    failed_capture_ = text::find_name<hidden::FailedCapture>(hidden::failed_capture_names, value)
                          .value_or(failed_capture_);
  } else if (name == "evaluator") {
    searches_end_by_themselves_ = value == "rollout" || value == "random";
  } else if (name == "uci_variant") {
    const std::set<std::string> chess_names = {"chess", "standard", "normal", "chess960",
                                               "fischerandom"};
    variant_ = value == "hidden" ? Variant::hidden : Variant::other;
    if (value == "checkers") variant_ = Variant::checkers;
    if (chess_names.contains(value)) variant_ = Variant::chess;
    if (variant_ == Variant::other)
      return "The arm stays still: it does not play " + text::quote(change.value) + ".";
  }
  return "";
}

PositionReader::Position PositionReader::read_position(text::Words arguments) const {
  if (variant_ == Variant::chess) {
    chess::Game game = uci::parse_position(arguments, castling_);
    std::string command = uci::position_command(game, castling_);
    return {std::make_unique<games::ChessGame>(std::move(game)), std::move(command)};
  }
  Position position{.command = "position " + text::Words(arguments).until("")};
  if (variant_ == Variant::checkers)
    position.game = std::make_unique<games::CheckersGame>(uci::parse_checkers_position(arguments));
  // The hidden values in the command are secret, so only the engine gets them, not the host.
  if (variant_ == Variant::hidden) {
    position.game = std::make_unique<games::HiddenGame>(
        uci::parse_hidden_position(arguments, castling_, failed_capture_).game());
  }
  return position;
}

uci::Go PositionReader::read_go(text::Words arguments) const {
  uci::Go go = uci::parse_go(arguments);
  go.ends_by_itself = searches_end_by_themselves_;
  return go;
}

}  // namespace ajeeb::gui
