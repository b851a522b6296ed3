#include "bridge/console/diagram.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace ajeeb::console {

std::string diagram(const table::Layout& layout, const table::Labels& labels, table::Side viewer) {
  std::size_t width = 2;
  for (const std::string& label : labels.values) width = std::max(width, 2 + label.size());
  const auto line = [&](const std::string& margin, const auto& cell_on_file) {
    std::string text = margin;
    for (int column = 0; column < 8; ++column)
      text += fmt::format("{:{}}", cell_on_file(viewer == table::Side::white ? column : 7 - column),
                          width);
    return text.substr(0, text.find_last_not_of(' ') + 1);
  };

  std::string lines;
  for (int row = 7; row >= 0; --row) {
    const int rank = chess::relative_rank(viewer, row);
    lines += line(std::to_string(rank + 1) + "  ",
                  [&](int file) {
                    const chess::Square square = chess::make_square(file, rank);
                    return layout[square] == chess::Piece::none
                               ? "."
                               : letter_of(layout[square]) + labels[square];
                  }) +
             '\n';
  }
  return lines + line("   ", [](int file) { return static_cast<char>('a' + file); });
}

}  // namespace ajeeb::console
