#include "engine/uci/reports.hpp"

#include <algorithm>

#include "engine/chess/notation.hpp"

namespace ajeeb::uci {
namespace {

using std::to_string;

std::string score_field(search::Score score) {
  const auto mate = search::moves_to_mate(score);
  return mate ? " score mate " + to_string(*mate) : " score cp " + to_string(score);
}

std::string effort_fields(const search::Progress& progress) {
  const auto milliseconds = static_cast<std::uint64_t>(progress.elapsed.count());
  const std::uint64_t rate = progress.nodes * 1000 / std::max<std::uint64_t>(milliseconds, 1);
  return " nodes " + to_string(progress.nodes) + " nps " + to_string(rate) + " hashfull " +
         to_string(progress.table_fullness) + " tbhits " + to_string(progress.tablebase_hits) +
         " time " + to_string(milliseconds);
}

}  // namespace

std::string line_report(const search::Progress& progress, const search::Line& line,
                        std::size_t rank, chess::Castling castling) {
  std::string report = "info depth " + to_string(progress.depth) + " seldepth " +
                       to_string(progress.selective_depth) + " multipv " + to_string(rank) +
                       score_field(line.score) + effort_fields(progress) + " pv";
  for (const chess::Move move : line.moves) report += ' ' + chess::to_uci(move, castling);
  return report;
}

std::string heartbeat_report(const search::Progress& progress, chess::Move move, std::size_t number,
                             chess::Castling castling) {
  return "info depth " + to_string(progress.depth) + " currmove " + chess::to_uci(move, castling) +
         " currmovenumber " + to_string(number) + effort_fields(progress);
}

std::string game_over_report(const chess::Position& position) {
  return "info depth 0" +
         score_field(position.in_check() ? search::mated_at(0) : search::draw_score);
}

std::string best_move_report(const std::vector<search::Line>& lines, chess::Castling castling) {
  if (lines.empty()) return "bestmove 0000";
  const std::vector<chess::Move>& moves = lines.front().moves;
  return "bestmove " + chess::to_uci(moves[0], castling) +
         (moves.size() > 1 ? " ponder " + chess::to_uci(moves[1], castling) : "");
}

std::string perft_report(const std::vector<chess::PerftBranch>& branches,
                         chess::Castling castling) {
  std::string report;
  std::uint64_t total = 0;
  for (const auto& [move, leaves] : branches) {
    report += chess::to_uci(move, castling) + ": " + to_string(leaves) + '\n';
    total += leaves;
  }
  return report + "\nNodes searched: " + to_string(total);
}

std::string evaluation_report(const eval::Terms& terms) {
  std::string report;
  for (const eval::Term& term : terms)
    report += "  " + term.name + ": " + to_string(term.for_white) + '\n';
  return report + "Evaluation: " + to_string(eval::total(terms)) + " cp";
}

std::string position_report(const chess::Position& position) {
  return chess::to_diagram(position.placement()) + "\n\nFen: " + chess::to_fen(position);
}

}  // namespace ajeeb::uci
