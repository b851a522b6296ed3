#include "bridge/host/archive.hpp"

#include <fmt/chrono.h>

#include <algorithm>

#include "bridge/table/pgn_writer.hpp"

namespace ajeeb::host {
namespace {

/// A file's name begins with the day: "2026-12-25".
std::string date_tag(const std::string& name) {
  std::string date = name.substr(0, 10);
  std::replace(date.begin(), date.end(), '-', '.');
  return date;
}

}  // namespace

Archive::Archive(std::filesystem::path folder, const table::Game& game, std::string& saved_name)
    : folder_(std::move(folder)),
      saved_name_(saved_name),
      name_(saved_name),
      whole_(game.clone()) {}

void Archive::show(const table::Game& game, const table::Change& change, table::Hands /*hands*/) {
  if (game.plies() == whole_->plies() && game.record() == whole_->record()) return;
  std::unique_ptr<table::Game> next = continued(game, change);
  if (!next) {
    if (name_.empty()) note_unwritten();
    name_.clear();
    next = game.clone();
  }
  whole_ = std::move(next);
  note_unwritten();
  // After a restart only the restated part is known, and it must not replace the whole.
  saved_name_ = whole_->plies() == game.plies() ? name_ : "";
}

std::unique_ptr<table::Game> Archive::continued(const table::Game& game,
                                                const table::Change& change) const {
  const bool undoes_all =
      change.taken_back > 0 && (change.taken_back >= whole_->plies() || whole_->result());
  const table::GameRecord old = whole_->record();
  const table::GameRecord now = game.record();
  if (change.jump || undoes_all || old.kind != now.kind) return nullptr;
  if (old.start == now.start &&
      game.plies() + change.taken_back == whole_->plies() + change.played.size())
    return game.clone();
  if (whole_->has_secrets()) return nullptr;

  std::unique_ptr<table::Game> whole = whole_->clone();
  for (std::size_t left = change.taken_back; left > 0; --left) whole->undo();
  for (const table::Snapshot& ply : change.played) {
    if (!table::play_towards(*whole, ply, 1)) return nullptr;
  }
  return whole;
}

std::string Archive::free_name() const {
  const std::string now = fmt::format("{:%Y-%m-%d-%H%M%S}", fmt::localtime(std::time(nullptr)));
  const std::string& format = whole_->kind().format;
  std::string name = now + '.' + format;
  std::error_code ignored;
  for (int number = 2;
       unwritten_.contains(name) || std::filesystem::exists(folder_ / name, ignored); ++number)
    name = fmt::format("{}_{}.{}", now, number, format);
  return name;
}

void Archive::note_unwritten() {
  if (whole_->plies() == 0 && whole_->record().moves.empty()) return;
  if (name_.empty()) name_ = free_name();
  unwritten_[name_] = whole_;
}

void Archive::write(platform::Durability durability) {
  while (!unwritten_.empty()) {
    const auto& [name, game] = *unwritten_.begin();
    platform::make_private_folder(folder_);
    platform::replace_file(folder_ / name, table::to_pgn(*game, {{"Date", date_tag(name)}}),
                           durability);
    unwritten_.erase(unwritten_.begin());
  }
}

}  // namespace ajeeb::host
