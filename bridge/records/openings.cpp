#include "bridge/records/openings.hpp"

#include <atomic>

#include "bridge/games/chess_game.hpp"
#include "bridge/games/roster.hpp"
#include "bridge/platform/log.hpp"
#include "engine/chess/notation.hpp"
#include "engine/pgn/reader.hpp"
#include "engine/text/text_file.hpp"

namespace ajeeb::records {
namespace {

std::string key_of(const games::Snapshot& snapshot) {
  return chess::to_fen(snapshot.layout) + name_of(snapshot.to_move);
}

/// The file abbreviates the commonest names.
std::string spelt_out(const std::string& name) {
  static constexpr std::array<std::pair<std::string_view, std::string_view>, 6> long_names = {
      {{"KP", "King's pawn"},
       {"QP", "Queen's pawn"},
       {"KGA", "King's gambit accepted"},
       {"KGD", "King's gambit declined"},
       {"QGA", "Queen's gambit accepted"},
       {"QGD", "Queen's gambit declined"}}};
  const std::string_view first = text::Words(name).next();
  for (const auto& [short_name, long_name] : long_names) {
    if (first == short_name) return std::string(long_name) + name.substr(first.size());
  }
  return name;
}

OpeningNames read_installed() {
  constexpr std::size_t largest_megabytes = 16;
  const char* const named = std::getenv("AJEEB_ECO");
  const std::string file = named != nullptr ? named : "/usr/share/pgn-extract/eco.pgn";
  try {
    return OpeningNames(text::read_file(file, largest_megabytes));
  } catch (const InputError& error) {
    const std::string message = "Openings are not named: " + file + ": " + error.what() + '.';
    named != nullptr ? log::info(message) : log::detail(message);
    return OpeningNames("");
  }
}

std::atomic<const OpeningNames*> loaded_names = nullptr;

}  // namespace

std::string Opening::text() const {
  return std::string(text::trim(code + ' ' + name)) + (variation.empty() ? "" : ": " + variation);
}

OpeningNames::OpeningNames(std::string pgn) {
  pgn::PgnReader reader(std::move(pgn));
  while (const std::optional<pgn::PgnGame> line = reader.next()) {
    const auto tag = [&](const char* name) {
      return line->tags.contains(name) ? text::one_line(line->tags.at(name).text) : "";
    };
    chess::Position position = chess::Position::initial();
    for (const pgn::SourceText& move : line->main_line.moves())
      position = position.after(chess::parse_move(position, move.text));
    longest_ = std::max(longest_, line->main_line.moves().size());
    by_position_.try_emplace(key_of(games::snapshot_of(position)),
                             Opening{tag("eco"), spelt_out(tag("opening")), tag("variation")});
  }
}

const OpeningNames& OpeningNames::installed() {
  // It is never destroyed, since a background job may still be reading it as the process ends.
  static const auto* const names = new OpeningNames(read_installed());
  loaded_names = names;
  return *names;
}

const OpeningNames* OpeningNames::if_loaded() { return loaded_names; }

Opening OpeningNames::of(const games::Game& game) const {
  if (game.kind().name != "chess" || games::is_running_on_server(game)) return {};
  for (std::size_t ply = std::min(game.plies(), longest_); ply > 0; --ply) {
    const auto found = by_position_.find(key_of(game.snapshot(ply)));
    if (found != by_position_.end()) return found->second;
  }
  return {};
}

}  // namespace ajeeb::records
