#pragma once

#include <filesystem>
#include <map>

#include "bridge/platform/files.hpp"
#include "bridge/table/table.hpp"

namespace ajeeb::host {

/// Keeps every game of the table as a PGN file of its own.
class Archive final : public table::Mirror {
 public:
  /// `saved_name` is that of the present game's file, or empty; it is kept up to date.
  Archive(std::filesystem::path folder, const table::Game& game, std::string& saved_name);

  void show(const table::Game& game, const table::Change& change, table::Hands hands) override;
  /// Writes what has changed. Throws std::runtime_error, and then keeps it for the next time.
  void write(platform::Durability durability);

 private:
  /// Null if the change begins another game.
  [[nodiscard]] std::unique_ptr<table::Game> continued(const table::Game& game,
                                                       const table::Change& change) const;
  [[nodiscard]] std::string free_name() const;
  void note_unwritten();

  std::filesystem::path folder_;
  std::string& saved_name_;
  std::string name_;
  /// From its first move, even if a GUI has restated it from a later position.
  std::shared_ptr<const table::Game> whole_;
  std::map<std::string, std::shared_ptr<const table::Game>> unwritten_;
};

}  // namespace ajeeb::host
