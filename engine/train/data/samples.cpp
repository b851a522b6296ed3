#include "engine/train/data/samples.hpp"

#include <algorithm>
#include <cstring>
#include <fstream>
#include <limits>

#include "engine/text/errors.hpp"

namespace ajeeb::train {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view shard_header = "ajeeb samples 1\n";
static_assert(sizeof(Sample) == 32 && std::endian::native == std::endian::little,
              "Samples are stored as they lie in memory.");

bool is_sound(const Sample& sample) {
  if (sample.occupied.count() > 32 || sample.half_points > 2 ||
      sample.side_to_move > chess::Color::black)
    return false;
  bool sound = true;
  int kings = 0;
  sample.for_each_man([&](chess::Piece piece, chess::Square square) {
    sound = sound && is_checker(piece) == sample.is_of_checkers();
    if (type_of(piece) == chess::PieceType::pawn && chess::edge_distance(rank_of(square)) == 0)
      sound = false;
    if (type_of(piece) == chess::PieceType::king && sample.king[color_of(piece)] == square) ++kings;
  });
  return sound && (sample.is_of_checkers() ? sample.occupied.count() <= 2 * checkers::pieces_a_side
                                           : kings == 2);
}

void pack(const chess::Placement& placement, Sample& sample) {
  std::size_t index = 0;
  for (const chess::Square square : sample.occupied) {
    sample.pieces[index / 2] |=
        static_cast<std::uint8_t>(static_cast<unsigned>(placement[square]) << (index % 2 * 4));
    ++index;
  }
}

}  // namespace

Sample::Sample(const chess::Position& position, eval::Score for_white)
    : occupied(position.board().occupied()),
      king(position.board().king),
      score(static_cast<std::int16_t>(for_white)),
      side_to_move(position.side_to_move()) {
  pack(position.placement(), *this);
}

Sample::Sample(const checkers::Position& position, eval::Score for_white)
    : occupied(position.occupied()),
      score(static_cast<std::int16_t>(for_white)),
      side_to_move(position.side_to_move) {
  pack(position.placement(), *this);
}

void Sample::set_label(float expected) {
  constexpr float least_chance = 1e-5F;
  constexpr long greatest_offset = std::numeric_limits<std::int16_t>::max();
  const float chance = std::clamp(expected, least_chance, 1 - least_chance);
  const long label = std::lround(scale() * std::log(chance / (1 - chance)));
  label_offset =
      static_cast<std::int16_t>(std::clamp(label - score, -greatest_offset, greatest_offset));
}

checkers::Position Sample::checkers_position() const {
  checkers::Position position{.side_to_move = side_to_move};
  for_each_man([&](chess::Piece piece, chess::Square square) { position.put(piece, square); });
  return position;
}

chess::Position Sample::position() const {
  chess::Setup setup{.side_to_move = side_to_move};
  for_each_man([&](chess::Piece piece, chess::Square square) { setup.placement[square] = piece; });
  return chess::Position(setup);
}

chess::Board Sample::board() const {
  using chess::PieceType;
  chess::Board board{.king = king};
  chess::ByPieceType<chess::Bitboard> by_type{};
  for_each_man([&](chess::Piece piece, chess::Square square) {
    by_type[type_of(piece)] |= chess::Bitboard(square);
    board.men[color_of(piece)] |= chess::Bitboard(square);
  });
  board.pawns = by_type[PieceType::pawn];
  board.knights = by_type[PieceType::knight];
  board.diagonal = by_type[PieceType::bishop] | by_type[PieceType::queen];
  board.straight = by_type[PieceType::rook] | by_type[PieceType::queen];
  return board;
}

void write_atomically(const fs::path& file, std::string_view bytes) {
  const fs::path draft = file.string() + ".part";
  if (!(std::ofstream(draft, std::ios::binary) << bytes << std::flush))
    throw std::runtime_error("cannot write " + draft.string() + ": " +
                             std::generic_category().message(errno));
  fs::rename(draft, file);
}

std::string encode_samples(std::span<const Sample> samples) {
  return std::string(shard_header)
      .append(reinterpret_cast<const char*>(samples.data()), samples.size_bytes());
}

std::vector<Sample> decode_samples(std::string_view bytes) {
  if (!bytes.starts_with(shard_header)) throw InputError("is not a shard of version 1, 2 or 3");
  if ((bytes.size() - shard_header.size()) % sizeof(Sample) != 0) throw InputError("is cut short");
  std::vector<Sample> samples;
  for (std::size_t at = shard_header.size(); at < bytes.size(); at += sizeof(Sample)) {
    std::memcpy(&samples.emplace_back(), bytes.data() + at, sizeof(Sample));
    if (!is_sound(samples.back())) throw InputError("is damaged at byte " + std::to_string(at));
  }
  return samples;
}

}  // namespace ajeeb::train
