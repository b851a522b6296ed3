#include "tests/end_to_end/pin_reader.hpp"

#include <cctype>
#include <cmath>
#include <sstream>
#include <utility>

namespace ajeeb::test {
namespace {

constexpr double tolerance = 5;  // Microseconds.

constexpr double joint_width(double degrees) { return 500 + degrees * 2000 / 270; }
constexpr double claw_width(double degrees) { return 500 + degrees * 1500 / 270; }

constexpr double carrying_height = joint_width(35);
constexpr std::array white_bin = {joint_width(260), joint_width(150), joint_width(15)};
constexpr std::array black_bin = {joint_width(150), joint_width(150), joint_width(15)};

bool near(double a, double b) { return std::abs(a - b) <= tolerance; }

}  // namespace

PinReader::PinReader(const std::string& table) {
  std::string words = table;
  for (char& c : words) c = std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '.' ? c : ' ';
  std::istringstream stream(words);
  std::string name;
  for (Widths angles; stream >> name >> angles[0] >> angles[1] >> angles[2];) {
    squares_[name] = {joint_width(angles[0]), joint_width(angles[1]), joint_width(angles[2])};
  }
  arrange("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR");
}

void PinReader::arrange(const std::string& placement) {
  pieces_.clear();
  int field = 0;
  for (const char c : placement) {
    if (std::isdigit(c) != 0) field += c - '0';
    if (std::isalpha(c) == 0) continue;
    pieces_[{static_cast<char>('a' + field % 8), static_cast<char>('8' - field / 8)}] = c;
    ++field;
  }
}

void PinReader::on_pulse(int pin, double width) {
  ++pulses_;
  if (pin == 9) widths_[0] = width;
  if (pin == 10) widths_[1] = width;
  if (pin == 5) widths_[2] = width;
  if (widths_[0] != 0 || widths_[1] != 0) check_travel();
  if (pin != 6) return;
  if (!closed_ && near(width, claw_width(50))) grip();
  if (closed_ && near(width, claw_width(12))) release();
}

void PinReader::put_back(char piece, const std::string& from, const std::string& to) {
  pieces_.erase(to);
  pieces_[from] = piece;
  held_ = 0;
  closed_ = false;
}

void PinReader::check_travel() {
  if (widths_[2] >= carrying_height - tolerance) return lowered_at_.reset();
  if (lowered_at_ && near(lowered_at_->at(0), widths_[0]) && near(lowered_at_->at(1), widths_[1]))
    return;
  if (lowered_at_) faults_ += "travelled low\n";
  lowered_at_ = widths_;
}

void PinReader::grip() {
  closed_ = true;
  if (const auto piece = pieces_.extract(square_below())) {
    held_ = piece.mapped();
  } else {
    faults_ += "gripped air at " + square_below() + '\n';
  }
}

void PinReader::release() {
  closed_ = false;
  const char piece = std::exchange(held_, 0);
  if (is_at(std::isupper(piece) != 0 ? white_bin : black_bin)) return;
  const std::string square = square_below();
  if (!squares_.contains(square) || !pieces_.emplace(square, piece).second)
    faults_ += "dropped a piece on " + square + '\n';
}

bool PinReader::is_at(const Widths& place) const {
  return near(widths_[0], place[0]) && near(widths_[1], place[1]) && near(widths_[2], place[2]);
}

std::string PinReader::square_below() const {
  for (const auto& [name, place] : squares_) {
    if (is_at(place)) return name;
  }
  return "no square";
}

std::string PinReader::placement() const {
  std::string fen;
  for (char rank = '8'; rank >= '1'; --rank) {
    for (char file = 'a'; file <= 'h'; ++file) {
      if (const auto piece = pieces_.find({file, rank}); piece != pieces_.end()) {
        fen += piece->second;
      } else if (!fen.empty() && std::isdigit(fen.back()) != 0) {
        ++fen.back();
      } else {
        fen += '1';
      }
    }
    if (rank > '1') fen += '/';
  }
  return fen;
}

}  // namespace ajeeb::test
