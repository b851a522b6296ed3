#include "engine/search/syzygy/tablebases.hpp"

#include "engine/search/syzygy/tablebase_files.hpp"
#include "engine/text/errors.hpp"
#include "engine/text/words.hpp"

#ifdef AJEEB_HAS_FATHOM
#include <tbprobe.h>
#endif

namespace ajeeb::search::tablebases {

#ifdef AJEEB_HAS_FATHOM

namespace {

/// Fathom's own count stays as it was when its tables are closed, and probing them then crashes.
int usable_men = 0;

/// The message names only a few files, since a whole folder may be bad.
std::string complaint_about(const std::vector<DamagedTable>& damaged) {
  constexpr std::size_t most_named = 5;
  std::string complaint =
      "Syzygy tables of " + std::to_string(damaged.front().men) + " men or more are not used";
  for (std::size_t i = 0; i < std::min(damaged.size(), most_named); ++i)
    complaint += "; " + damaged[i].complaint;
  if (damaged.size() > most_named)
    complaint += "; and " + std::to_string(damaged.size() - most_named) + " more";
  return complaint + ". Replace or remove such files, and set SyzygyPath again";
}

/// Calls one of Fathom's probes, which all begin with the same arguments.
template <class Probe, class... More>
unsigned call_fathom(Probe fathom_probe, const chess::Position& position, More... more) {
  using enum chess::PieceType;
  const chess::Board& board = position.board();
  return fathom_probe(
      board.men[chess::Color::white].bits(), board.men[chess::Color::black].bits(),
      board.pieces(king).bits(), board.pieces(queen).bits(), board.pieces(rook).bits(),
      board.pieces(bishop).bits(), board.knights.bits(), board.pawns.bits(),
      static_cast<unsigned>(position.halfmove_clock()), board.castling_rooks.any() ? 1U : 0U,
      board.en_passant == chess::Square::none ? 0U : static_cast<unsigned>(board.en_passant),
      position.side_to_move() == chess::Color::white, more...);
}

/// A win or a loss that the fifty-move rule would cut short is a draw.
Score score_for(unsigned wdl) {
  if (wdl == TB_WIN) return win_score;
  return wdl == TB_LOSS ? -win_score : draw_score;
}

bool describes(unsigned result, chess::Move move) {
  const unsigned promotion = move.kind() == chess::Move::Kind::promotion
                                 ? TB_PROMOTES_QUEEN +
                                       static_cast<unsigned>(chess::PieceType::queen) -
                                       static_cast<unsigned>(move.promotion())
                                 : TB_PROMOTES_NONE;
  return TB_GET_FROM(result) == static_cast<unsigned>(move.from()) &&
         TB_GET_TO(result) == static_cast<unsigned>(move.to()) &&
         TB_GET_PROMOTES(result) == promotion;
}

}  // namespace

void open(const std::string& path) {
  usable_men = 0;
  const TableFiles files = check_files(path);
  tb_init(files.path.c_str());
  if (!files.path.empty()) usable_men = static_cast<int>(TB_LARGEST);
  if (!files.damaged.empty()) {
    // A probe also reads the tables that captures and promotions lead to, and none has more men.
    usable_men = std::min(usable_men, files.damaged.front().men - 1);
    throw InputError(complaint_about(files.damaged));
  }
  if (!path.empty() && most_men() == 0)
    throw InputError("there are no Syzygy tables in " + text::quote(path));
}

int most_men() { return usable_men; }

std::optional<Score> probe(const chess::Position& position) {
  const unsigned wdl = call_fathom(tb_probe_wdl, position);
  return wdl == TB_RESULT_FAILED ? std::nullopt : std::optional(score_for(wdl));
}

std::optional<RootResults> RootResults::probe(const ChessSearchContext& context) {
  const chess::Position& root = context.game.position();
  if (root.board().occupied().count() > std::min(most_men(), context.limits.tablebase_men))
    return std::nullopt;
  std::array<unsigned, TB_MAX_MOVES> answers{};
  if (call_fathom(tb_probe_root, root, answers.data()) == TB_RESULT_FAILED) return std::nullopt;

  RootResults all;
  for (const chess::Move move : context.root_moves()) {
    const unsigned answer = *std::find_if(answers.begin(), answers.end(), [&](unsigned one) {
      return describes(one, move) || one == TB_RESULT_FAILED;
    });
    const chess::Position next = root.after(move);
    const bool mates = next.in_check() && next.legal_moves().empty();
    const unsigned wdl = mates ? TB_WIN : TB_GET_WDL(answer);
    const int distance = mates ? 0 : static_cast<int>(TB_GET_DTZ(answer));
    all.results_.push_back({move, score_for(wdl), {wdl, wdl > TB_DRAW ? -distance : 0}});
  }
  std::stable_sort(all.results_.begin(), all.results_.end(),
                   [](const Result& a, const Result& b) { return a.rank > b.rank; });
  return all;
}

#else

void open(const std::string& path) {
  if (!path.empty())
    throw InputError("this build has no Syzygy support; build it with libfathom-dev installed");
}

int most_men() { return 0; }

std::optional<Score> probe(const chess::Position& /*position*/) { return std::nullopt; }

std::optional<RootResults> RootResults::probe(const ChessSearchContext& /*context*/) {
  return std::nullopt;
}

#endif

Limits RootResults::restrict(Limits limits) const {
  // With MultiPV, worse moves fill the lines that were asked for. Any more of them could crowd out
  // a good one.
  limits.root_moves.clear();
  for (const Result& result : results_) {
    if (result.rank == results_.front().rank || limits.root_moves.size() < limits.lines)
      limits.root_moves.push_back(result.move);
  }
  // Among winning moves, the search should look for the mate and not for a capture.
  if (limits.lines == 1) limits.tablebase_men = 0;
  return limits;
}

std::vector<Line> RootResults::rescore(std::vector<Line> lines) const {
  for (Line& line : lines) {
    const Score known = std::find_if(results_.begin(), results_.end(), [&](const Result& result) {
                          return result.move == line.moves.front();
                        })->score;
    if ((known > 0 && is_win(line.score)) || (known < 0 && is_loss(line.score))) continue;
    line.score = known;
    line.bound = Bound::exact;
    line.is_tablebase_draw = known == draw_score;
  }
  std::stable_sort(lines.begin(), lines.end(),
                   [](const Line& a, const Line& b) { return a.score > b.score; });
  return lines;
}

}  // namespace ajeeb::search::tablebases
