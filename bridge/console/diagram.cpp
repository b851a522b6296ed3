#include "bridge/console/diagram.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace ajeeb::console {
namespace {

/// Returns an index into the terminal's palette of 256 colours.
int background_of(const session::View& view, const DiagramOptions& options, chess::Square square) {
  const std::string name = name_of(square);
  const bool dark = (file_of(square) + rank_of(square)) % 2 == 0;
  if (name == view.checked) return 210;
  if (options.movers.contains(name)) return 114;
  if (!view.entries.empty()) {
    const std::vector<std::string>& path = view.entries.back()->description.path;
    if (std::find(path.begin(), path.end(), name) != path.end()) return dark ? 143 : 186;
  }
  return dark ? 180 : 230;
}

class DiagramWriter {
 public:
  DiagramWriter(const session::View& view, const DiagramOptions& options)
      : view_(view), diagram_options_(options) {
    for (const session::Man& man : view.men)
      label_width_ = std::max(label_width_, man.label.size());
  }

  [[nodiscard]] std::string square(chess::Square square) const {
    const session::Man* const man = view_.man_on(name_of(square));
    const bool plain = diagram_options_.style == Style::plain;
    std::string mark = plain ? "." : " ";
    std::string label;
    if (diagram_options_.landings.contains(name_of(square))) mark = plain ? "+" : "·";
    if (man != nullptr) {
      mark = figure_of(man->letter, diagram_options_.style);
      label = plain && diagram_options_.movers.contains(man->square) ? "*" : man->label;
    }
    if (plain) return cell(mark, label);
    return fmt::format("\x1b[38;5;16;48;5;{}m{}\x1b[0m",
                       background_of(view_, diagram_options_, square), cell(mark, label));
  }

  [[nodiscard]] std::string key(chess::Square square) const {
    const auto name = view_.square_names.find(name_of(square));
    return fmt::format("{:>2}", name == view_.square_names.end() ? "" : name->second);
  }

  [[nodiscard]] std::string cell(const std::string& mark, const std::string& label) const {
    return fmt::format("{}{}{:{}}", diagram_options_.style == Style::colour ? " " : "", mark, label,
                       label_width_ + 1);
  }

 private:
  const session::View& view_;
  const DiagramOptions& diagram_options_;
  std::size_t label_width_ = 0;
};

}  // namespace

// U+FE0E keeps the black pawn from being drawn as an emoji. In plain style, checkers are written as
// their players write them: w and b, with a capital for a king.
std::string figure_of(const std::string& letter, Style style) {
  constexpr std::string_view letters = "KQRBNPkqrbnpMDmd";
  constexpr std::string_view plain = "KQRBNPkqrbnpwWbB";
  constexpr std::array figures = {"♔", "♕", "♖", "♗",       "♘", "♙", "♚", "♛",
                                  "♜", "♝", "♞", "♟\uFE0E", "○", "♔", "●", "♚"};
  const std::size_t index = letters.find(letter);
  if (index == std::string_view::npos) return letter;
  return style == Style::plain ? std::string{plain.at(index)} : figures.at(index);
}

std::string diagram(const session::View& view, games::Side viewer, const DiagramOptions& options) {
  const DiagramWriter drawing(view, options);
  const auto across = [&](const auto& cell_on_file) {
    std::string text;
    for (int column = 0; column < 8; ++column)
      text += cell_on_file(viewer == games::Side::white ? column : 7 - column);
    return text;
  };
  const auto trimmed = [](const std::string& text) {
    return text.substr(0, text.find_last_not_of(' ') + 1);
  };

  std::string lines;
  for (int row = 7; row >= 0; --row) {
    const int rank = chess::relative_rank(viewer, row);
    std::string line = std::to_string(rank + 1) + "  " + across([&](int file) {
                         return drawing.square(chess::make_square(file, rank));
                       });
    if (options.numbers)
      line +=
          "    " + across([&](int file) { return drawing.key(chess::make_square(file, rank)); });
    lines += trimmed(line) + '\n';
  }
  return lines + trimmed("   " + across([&](int file) {
                           return drawing.cell({static_cast<char>('a' + file)}, "");
                         }));
}

}  // namespace ajeeb::console
