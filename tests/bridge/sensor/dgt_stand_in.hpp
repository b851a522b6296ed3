#pragma once

#include <string>

#include "bridge/games/layout.hpp"
#include "engine/text/words.hpp"

namespace ajeeb::test {

/// A DGT board, as its maker's description of the protocol (dgtbrd13.h, version 1.03) has it. It
/// shares no code with the product, and does no I/O.
class DgtStandIn {
 public:
  /// Both return what the board sends.
  std::string receive(std::string_view commands) {
    std::string sent;
    for (const char command : commands) {
      if (command == 0x40) updates_ = false;
      if (command == 0x43 || command == 0x44 || command == 0x4B) updates_ = true;
      if (command == 0x42) sent += message(0x06, fields_);
    }
    return sent;
  }

  std::string show(const games::Layout& layout) {
    std::string sent;
    for (std::size_t field = 0; field < fields_.size(); ++field) {
      const int column = static_cast<int>(field) % 8;
      const int row = static_cast<int>(field) / 8;
      const char code = code_of(layout[turned ? chess::make_square(7 - column, row)
                                              : chess::make_square(column, 7 - row)]);
      if (std::exchange(fields_[field], code) != code && updates_)
        sent += message(0x0E, {static_cast<char>(field), code});
    }
    return sent;
  }

  bool turned = false;  ///< White sits where the board has its eighth rank.

 private:
  static std::string message(int id, const std::string& data) {
    const std::size_t size = data.size() + 3;
    return std::string{static_cast<char>(0x80 | id), static_cast<char>(size >> 7),
                       static_cast<char>(size & 0x7F)} +
           data;
  }

  /// Pawns stand in for checkers.
  static char code_of(chess::Piece piece) {
    if (piece == chess::Piece::none) return 0;
    const std::size_t type =
        is_checker(piece) ? 0 : std::string_view("prnbkq").find(text::lower(letter_of(piece)));
    return static_cast<char>(type + (color_of(piece) == chess::Color::white ? 1 : 7));
  }

  std::string fields_ = std::string(64, '\0');
  bool updates_ = false;
};

}  // namespace ajeeb::test
