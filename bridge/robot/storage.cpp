#include "bridge/robot/storage.hpp"

#include <algorithm>

#include "engine/text/words.hpp"

namespace ajeeb::robot {

calibration::Pose pose_for(const calibration::Workspace& workspace, Piece piece,
                           const Place& place) {
  const calibration::Calibration& calibration = workspace.calibration();
  if (const Square* const square = std::get_if<Square>(&place))
    return workspace.gripping(piece, calibration.squares[*square]);
  if (const Slot* const slot = std::get_if<Slot>(&place))
    return workspace.gripping(piece, calibration.slots[slot->side].at(slot->index));
  return calibration.bins[color_of(piece)].value();
}

std::string to_text(const Place& place) {
  if (const Square* const square = std::get_if<Square>(&place)) return name_of(*square);
  if (const Slot* const slot = std::get_if<Slot>(&place)) return name_of(*slot);
  return "bin";
}

std::optional<Place> parse_place(std::string_view text) {
  if (const auto square = chess::parse_square(text)) return *square;
  if (const auto slot = calibration::parse_slot(text)) return *slot;
  return text == to_text(Bin()) ? std::optional<Place>(Bin()) : std::nullopt;
}

using chess::Color;

Storage Storage::fresh(const calibration::Calibration& calibration, const games::Layout& layout) {
  Storage storage;
  for (const Color side : chess::colors) {
    storage.rows_[side].assign(calibration.slots[side].size(), Piece::none);
    storage.has_bin[side] = calibration.bins[side].has_value();
    if (calibration.spare_queens) storage.put(Slot{side, 0}, games::usual_promotion(layout, side));
  }
  return storage;
}

std::string Storage::text() const {
  std::string letters;
  for (const Color side : chess::colors) {
    if (side == Color::black) letters += '/';
    for (const std::optional<Piece> content : rows_[side]) {
      if (content) {
        letters += content == Piece::none ? '.' : letter_of(*content);
      } else {
        letters += '?';
      }
    }
  }
  return letters.size() > 1 ? letters : "";
}

std::optional<Storage> Storage::parse(std::string_view text) {
  Storage storage;
  if (text.empty()) return storage;
  const std::vector<std::string_view> sides = text::split(text, '/');
  if (sides.size() != 2) return std::nullopt;
  for (const Color side : chess::colors) {
    for (const char letter : sides[static_cast<std::size_t>(side)]) {
      const std::optional<Piece> content =
          letter == '.' ? Piece::none : chess::parse_any_piece(letter);
      if (!content && letter != '?') return std::nullopt;
      storage.rows_[side].push_back(content);
    }
  }
  return storage;
}

std::optional<Piece> Storage::at(Slot slot) const {
  return slot.index < rows_[slot.side].size() ? rows_[slot.side][slot.index] : std::nullopt;
}

std::optional<Slot> Storage::holding(Piece piece) const {
  for (Slot slot{color_of(piece), rows_[color_of(piece)].size()}; slot.index-- > 0;) {
    if (at(slot) == piece) return slot;
  }
  return std::nullopt;
}

std::optional<Slot> Storage::room_for(Piece piece) const {
  const std::size_t count = rows_[color_of(piece)].size();
  const std::size_t first =
      type_of(piece) == chess::PieceType::queen || type_of(piece) == chess::checkers_king ? 0 : 1;
  for (std::size_t i = 0; i < count; ++i) {
    if (const Slot slot{color_of(piece), (first + i) % count}; at(slot) == Piece::none) return slot;
  }
  return std::nullopt;
}

void Storage::put(const Place& place, std::optional<Piece> content) {
  const Slot* const slot = std::get_if<Slot>(&place);
  if (slot != nullptr && slot->index < rows_[slot->side].size())
    rows_[slot->side][slot->index] = content;
}

void Storage::doubt_holders_of(Piece piece) {
  while (const auto slot = holding(piece)) doubt(*slot);
}

void Storage::empty_holders_of(Piece piece) {
  while (const auto slot = holding(piece)) put(*slot, Piece::none);
}

void Storage::doubt_filled() {
  for (auto& row : rows_.values) {
    for (std::optional<Piece>& content : row) {
      if (content != Piece::none) content.reset();
    }
  }
}

void Storage::doubt_all() {
  for (auto& row : rows_.values) std::fill(row.begin(), row.end(), std::nullopt);
}

void Storage::resize_as(const Storage& other) {
  for (const Color side : chess::colors) rows_[side].resize(other.rows_[side].size());
  has_bin = other.has_bin;
}

}  // namespace ajeeb::robot
