#pragma once

#include <memory>

#include "engine/chess/divide.hpp"
#include "engine/chess/fen.hpp"
#include "engine/search/opponents.hpp"
#include "engine/text/words.hpp"

namespace ajeeb::uci {

enum class Variant : std::uint8_t { chess, hidden, checkers };
inline constexpr std::array<std::string_view, 3> variant_names = {"chess", "hidden", "checkers"};

/// The options that decide what a `position` means.
struct Rules {
  Variant variant = Variant::chess;
  chess::Castling castling = chess::Castling::orthodox;
  hidden::FailedCapture failed_capture = hidden::FailedCapture::attacker_falls;
};

/// The opponent that is chosen, with what it remembers from move to move.
struct Thinker {
  explicit Thinker(const search::Opponent& chosen) : opponent(&chosen), searcher(chosen.make()) {}

  const search::Opponent* opponent;
  std::unique_ptr<search::Searcher> searcher;
};

using PerftResult = std::optional<std::vector<chess::PerftBranch>>;

/// What a `position` has given the engine to think about. UCI knows a game only through this.
class Subject {
 public:
  /// Throws InputError.
  [[nodiscard]] static std::shared_ptr<const Subject> parse(text::Words words, const Rules& rules);

  virtual ~Subject() = default;

  [[nodiscard]] virtual chess::Color side_to_move() const = 0;
  /// Those on offer. Throws InputError if the position cannot be played from.
  [[nodiscard]] virtual std::vector<chess::Move> moves() const = 0;
  /// The same, but only those `wanted`, if there are any. Throws InputError if they are not the
  /// engine's to choose among.
  [[nodiscard]] virtual std::vector<chess::Move> choices(
      const std::vector<chess::Move>& wanted) const;
  /// Whether having no move would be a loss.
  [[nodiscard]] virtual bool must_move() const = 0;

  /// Throws InputError.
  [[nodiscard]] virtual chess::Move parse_move(std::string_view text) const = 0;
  /// Moves that follow one another from here.
  [[nodiscard]] virtual std::vector<std::string> write(const std::vector<chess::Move>& line,
                                                       chess::Castling castling) const = 0;
  [[nodiscard]] virtual chess::Placement placement() const = 0;
  [[nodiscard]] virtual std::string fen() const = 0;

  [[nodiscard]] virtual PerftResult divide(std::span<const chess::Move> first_moves, int depth,
                                           const chess::PerftMeans& means,
                                           const std::atomic<bool>& stop) const = 0;
  [[nodiscard]] virtual std::vector<search::Line> search(Thinker& thinker,
                                                         const search::Brief& brief) const = 0;
  [[nodiscard]] virtual eval::Terms explain(Thinker& thinker, const search::Brief& brief) const = 0;
};

}  // namespace ajeeb::uci
