#include "bridge/review/report.hpp"

#include <fmt/core.h>

#include "bridge/records/openings.hpp"
#include "bridge/records/pgn_writer.hpp"

namespace ajeeb::review {
namespace {

constexpr chess::EnumArray<Mark, const char*, 4> glyphs = {"", "$6", "$2", "$4"};
constexpr chess::EnumArray<Mark, const char*, 4> signs = {"", "?!", "?", "??"};

std::string to_text(const Evaluation& evaluation) {
  return evaluation.mate ? fmt::format("#{}", *evaluation.mate)
                         : fmt::format("{:.2f}", evaluation.centipawns / 100.0);
}

std::string counted(int count, std::string_view one, std::string_view several) {
  return fmt::format("{} {}", count, count == 1 ? one : several);
}

}  // namespace

BetterLine better_line(const games::Kind& kind, const ReviewedMove& move) {
  BetterLine line{games::make_game({kind.name, move.fen_before, move.better_line})};
  line.entries = line.game->display().score_sheet().entries;
  // A FEN in checkers has no move number.
  const int offset = move.number - line.entries.front().number;
  for (games::ScoreSheet::Entry& entry : line.entries) entry.number += offset;
  return line;
}

std::string to_annotated_pgn(const games::Game& game, const Review& review) {
  records::Annotations annotations;
  for (const ReviewedMove& move : review.moves) {
    std::vector<std::string>& tokens = annotations.emplace_back();
    if (move.mark != Mark::none) tokens.emplace_back(glyphs[move.mark]);
    if (move.evaluation.mate != 0) tokens.push_back("{[%eval " + to_text(move.evaluation) + "]}");
    if (move.mark == Mark::none) continue;
    std::vector<std::string> line = records::move_tokens(better_line(game.kind(), move).entries);
    line.front().insert(0, "(");
    line.back() += ')';
    tokens.insert(tokens.end(), line.begin(), line.end());
  }
  const records::Opening opening = records::OpeningNames::installed().of(game);
  games::Tags tags;
  if (!game.roster().contains("Opening"))
    tags.insert(
        {{"ECO", opening.code}, {"Opening", opening.name}, {"Variation", opening.variation}});
  std::erase_if(tags, [](const auto& tag) { return tag.second.empty(); });
  // The file's own comments are left out, so their author is no longer the annotator.
  games::Tags roster = game.roster();
  roster["Annotator"] = review.engine;
  const std::unique_ptr<games::Game> annotated = game.clone();
  annotated->set_roster(roster);
  return records::to_pgn(*annotated, tags, annotations);
}

std::string summary(const games::Game& game, const Review& review) {
  std::vector<std::string> lines;
  for (const games::Side side : {game.kind().first, ~game.kind().first}) {
    const std::optional<int> accuracy = review.accuracy(side);
    if (!accuracy) continue;
    lines.push_back(
        fmt::format("{}: accuracy {}%, {}, {}, {}", text::capitalised(name_of(side)), *accuracy,
                    counted(review.count(side, Mark::inaccuracy), "inaccuracy", "inaccuracies"),
                    counted(review.count(side, Mark::mistake), "mistake", "mistakes"),
                    counted(review.count(side, Mark::blunder), "blunder", "blunders")));
  }
  return text::join(lines, "\n");
}

std::vector<std::string> marked_moves(const games::Game& game, const Review& review) {
  const games::ScoreSheet sheet = game.display().score_sheet();
  std::vector<std::string> lines;
  for (std::size_t ply = 0; ply < review.moves.size(); ++ply) {
    const ReviewedMove& move = review.moves[ply];
    if (move.mark == Mark::none) continue;
    lines.push_back(
        fmt::format("{:14} {:10} {:>6}  better: {}", sheet.entries[ply].report() + signs[move.mark],
                    text::name_in(mark_names, move.mark), to_text(move.evaluation),
                    text::join(records::move_tokens(better_line(game.kind(), move).entries), " ")));
  }
  return lines;
}

}  // namespace ajeeb::review
