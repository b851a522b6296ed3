#pragma once

#include <filesystem>

#include "bridge/games/current_game.hpp"
#include "bridge/platform/files.hpp"

namespace ajeeb::records {

/// Keeps every game that is played in a PGN or PDN file of its own. The file's name is the game's
/// identity: no other game is ever given it, and a game that has ended keeps its ending.
class Archive final : public games::GameObserver {
 public:
  /// The key is the file's name.
  using Games = std::map<std::string, std::shared_ptr<const games::Game>>;

  /// `saved_name` is what `saved_name()` returned before the restart.
  Archive(std::filesystem::path folder, const games::Game& game, const std::string& saved_name);

  void show(const games::Game& game, const games::GameChange& change,
            games::MovedByHand hands) override;

  /// The name of the current game's file, to keep in the saved state. It may be empty.
  [[nodiscard]] const std::string& saved_name() const { return saved_name_; }
  [[nodiscard]] const Games& unwritten() const { return unwritten_; }
  /// May run on any thread. Throws std::runtime_error.
  static void write(const std::filesystem::path& folder, const Games& games,
                    platform::Durability durability);
  void note_written(const Games& games);

 private:
  /// Forgets the saved name if that file has moves or a result that the current game lacks, so that
  /// the file is not overwritten.
  void check_file();
  /// The whole game after `change`, or null if the change begins another game.
  [[nodiscard]] std::unique_ptr<games::Game> continued(const games::Game& game,
                                                       const games::GameChange& change) const;
  [[nodiscard]] std::string free_name() const;
  void note_unwritten();

  std::filesystem::path folder_;
  std::string saved_name_;
  std::string name_;
  /// The current game from its first move, even if a GUI has sent it again from a later position.
  std::shared_ptr<const games::Game> whole_;
  Games unwritten_;
};

}  // namespace ajeeb::records
