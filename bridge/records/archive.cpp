#include "bridge/records/archive.hpp"

#include <algorithm>

#include "bridge/records/archive_names.hpp"
#include "bridge/records/game_file.hpp"
#include "bridge/records/pgn_writer.hpp"

namespace ajeeb::records {
namespace {

std::string date_tag(const std::string& name) {
  std::string date = ArchiveName::parse(name).value_or(ArchiveName{.day = "????.??.??"}).day;
  std::replace(date.begin(), date.end(), '-', '.');
  return date;
}

}  // namespace

Archive::Archive(std::filesystem::path folder, const games::Game& game,
                 const std::string& saved_name)
    : folder_(std::move(folder)), saved_name_(saved_name), name_(saved_name), whole_(game.clone()) {
  if (!name_.empty()) check_file();
}

// The game's file and the saved state are written one after the other, so after a kill or a full
// disk either may be out of date.
void Archive::check_file() {
  if (std::error_code ignored; !std::filesystem::exists(folder_ / name_, ignored))
    return note_unwritten();
  try {
    const std::string file = (folder_ / name_).string();
    const std::unique_ptr<games::Game> kept = find_game(file, 1).played_through();
    bool is_only_game = true;
    for_each_game(file, [&](const PgnGame&, int index) { return is_only_game = index == 1; });
    const std::vector<std::string> moves = kept->record().moves;
    const std::vector<std::string> ours = whole_->record().moves;
    if (is_only_game && kept->snapshot(0) == whole_->snapshot(0) && moves.size() <= ours.size() &&
        std::equal(moves.begin(), moves.end(), ours.begin())) {
      if (moves == ours && kept->result().has_value() == whole_->result().has_value()) return;
      if (!kept->result_is_recorded()) return note_unwritten();
    }
  } catch (const InputError&) {  // The file has been replaced by something else.
  }
  name_.clear();
  saved_name_.clear();
}

void Archive::show(const games::Game& game, const games::GameChange& change,
                   games::MovedByHand /*hands*/) {
  if (!change.another_game && game.record() == whole_->record()) return;
  std::unique_ptr<games::Game> next = continued(game, change);
  if (!next) {
    if (name_.empty()) note_unwritten();
    name_.clear();
    next = game.clone();
  }
  whole_ = std::move(next);
  note_unwritten();
  // The saved state has only the part that the GUI sent last. After a restart, that part must not
  // overwrite the file with the whole game.
  saved_name_ = whole_->plies() == game.plies() ? name_ : "";
}

std::unique_ptr<games::Game> Archive::continued(const games::Game& game,
                                                const games::GameChange& change) const {
  const bool undoes_all =
      change.taken_back > 0 && (change.taken_back >= whole_->plies() || whole_->result());
  const bool undoes_ending = whole_->ending() || whole_->result_is_recorded();
  const games::GameRecord old = whole_->record();
  const games::GameRecord now = game.record();
  if (change.another_game || change.jump || undoes_all || undoes_ending || old.kind != now.kind)
    return nullptr;
  if (old.start == now.start &&
      game.plies() + change.taken_back == whole_->plies() + change.played.size())
    return game.clone();
  if (whole_->has_secrets()) return nullptr;

  std::unique_ptr<games::Game> whole = whole_->clone();
  for (std::size_t left = change.taken_back; left > 0; --left) whole->undo();
  for (const games::Snapshot& ply : change.played) {
    if (!games::play_towards(*whole, ply, 1)) return nullptr;
  }
  whole->set_roster(game.roster());
  return whole;
}

std::string Archive::free_name() const {
  std::vector<std::string> taken = game_files_in(folder_);
  for (const auto& [name, game] : unwritten_) taken.push_back(name);
  return ArchiveName::after(taken, archive_time(std::time(nullptr))).stem() + '.' +
         whole_->kind().format;
}

void Archive::note_unwritten() {
  if (whole_->plies() == 0 && whole_->record().moves.empty()) return;
  if (name_.empty()) name_ = free_name();
  unwritten_[name_] = whole_;
}

void Archive::write(const std::filesystem::path& folder, const Games& games,
                    platform::Durability durability) {
  for (const auto& [name, game] : games) {
    platform::make_private_folder(folder);
    platform::replace_file(folder / name, to_pgn(*game, {{"Date", date_tag(name)}}), durability);
  }
}

void Archive::note_written(const Games& games) {
  for (const auto& [name, game] : games) {
    if (unwritten_.contains(name) && unwritten_.at(name) == game) unwritten_.erase(name);
  }
}

}  // namespace ajeeb::records
