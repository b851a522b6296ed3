#include "bridge/console/diagram.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace ajeeb::console {
namespace {

/// The figure for a letter of a FEN. The black pawn is asked for as text, or it may become an
/// emoji.
std::string figure_of(const std::string& letter) {
  constexpr std::string_view letters = "KQRBNPkqrbnp";
  constexpr std::array figures = {"♔", "♕", "♖", "♗", "♘", "♙", "♚", "♛", "♜", "♝", "♞", "♟\uFE0E"};
  const std::size_t index = letters.find(letter);
  return index < figures.size() ? figures.at(index) : letter;
}

/// From the terminal's palette of 256.
int background_of(const match::View& view, chess::Square square) {
  const std::string name = name_of(square);
  const bool dark = (file_of(square) + rank_of(square)) % 2 == 0;
  if (name == view.checked) return 210;
  if (!view.entries.empty()) {
    const std::vector<std::string>& path = view.entries.back().card.path;
    if (std::find(path.begin(), path.end(), name) != path.end()) return dark ? 143 : 186;
  }
  return dark ? 180 : 230;
}

class Drawing {
 public:
  Drawing(const match::View& view, Style style) : view_(view), style_(style) {
    for (const match::Man& man : view.men) label_width_ = std::max(label_width_, man.label.size());
  }

  [[nodiscard]] std::string square(chess::Square square) const {
    const auto man = std::find_if(view_.men.begin(), view_.men.end(), [&](const match::Man& one) {
      return one.square == name_of(square);
    });
    const bool empty = man == view_.men.end();
    if (style_ == Style::plain) return empty ? cell(".", "") : cell(man->letter, man->label);
    return fmt::format("\x1b[38;5;16;48;5;{}m{}\x1b[0m", background_of(view_, square),
                       empty ? cell(" ", "") : cell(figure_of(man->letter), man->label));
  }

  [[nodiscard]] std::string cell(const std::string& mark, const std::string& label) const {
    return fmt::format("{}{}{:{}}", style_ == Style::colour ? " " : "", mark, label,
                       label_width_ + 1);
  }

 private:
  const match::View& view_;
  Style style_;
  std::size_t label_width_ = 0;
};

}  // namespace

std::string diagram(const match::View& view, table::Side viewer, Style style) {
  const Drawing drawing(view, style);
  const auto line = [&](std::string text, const auto& cell_on_file) {
    for (int column = 0; column < 8; ++column)
      text += cell_on_file(viewer == table::Side::white ? column : 7 - column);
    return text.substr(0, text.find_last_not_of(' ') + 1);
  };

  std::string lines;
  for (int row = 7; row >= 0; --row) {
    const int rank = chess::relative_rank(viewer, row);
    lines += line(std::to_string(rank + 1) + "  ",
                  [&](int file) { return drawing.square(chess::make_square(file, rank)); }) +
             '\n';
  }
  return lines +
         line("   ", [&](int file) { return drawing.cell({static_cast<char>('a' + file)}, ""); });
}

}  // namespace ajeeb::console
