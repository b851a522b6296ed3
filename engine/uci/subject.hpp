#pragma once

#include <memory>

#include "engine/hidden/view.hpp"
#include "engine/text/words.hpp"

namespace ajeeb::uci {

enum class Variant : std::uint8_t { chess, hidden };
inline constexpr std::array<std::string_view, 2> variant_names = {"chess", "hidden"};

/// The options that decide what a `position` means.
struct Rules {
  Variant variant = Variant::chess;
  chess::Castling castling = chess::Castling::orthodox;
  hidden::FailedCapture failed_capture = hidden::FailedCapture::attacker_falls;
};

/// What a `position` has given the engine to think about.
struct Subject {
  chess::Game game;
  /// In hidden-value chess; `game` is then its orthodox part.
  std::shared_ptr<const hidden::View> view;

  /// Throws InputError.
  [[nodiscard]] static Subject parse(text::Words words, const Rules& rules);

  /// Those on offer. Throws InputError if the position cannot be played from.
  [[nodiscard]] std::vector<chess::Move> moves() const;
  /// The same, but only those `wanted`, if there are any. Throws InputError if they are not the
  /// engine's to choose among.
  [[nodiscard]] std::vector<chess::Move> choices(const std::vector<chess::Move>& wanted) const;
};

}  // namespace ajeeb::uci
