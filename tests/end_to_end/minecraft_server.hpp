#pragma once

#include <array>
#include <atomic>
#include <functional>
#include <map>
#include <mutex>
#include <string>
#include <thread>
#include <vector>

namespace ajeeb::test {

using BlockPosition = std::array<int, 3>;

/// The centre of a square's floor, for a board whose a1 has its outer corner at `origin`.
[[nodiscard]] BlockPosition centre_of(const BlockPosition& origin, const std::string& square);
/// The board as the first field of a FEN, read from its blocks as a player would tell the pieces.
/// `block_at` gives "id,data".
[[nodiscard]] std::string placement_in(const BlockPosition& origin,
                                       const std::function<std::string(BlockPosition)>& block_at);

/// The "id,data" of a block that nobody has changed. The ground is at 3, and a hill to the east is
/// at 6. Flowers grow on the hill's southern half.
[[nodiscard]] std::string terrain_at(const BlockPosition& spot);

/// A port of 127.0.0.1 that nothing listened on a moment ago.
[[nodiscard]] int free_port();
/// Sends the lines to that port, and returns so many lines. Empty if it cannot.
[[nodiscard]] std::vector<std::string> converse(int port, const std::string& lines,
                                                std::size_t replies);

/// A world on loopback that speaks Minecraft Pi's protocol, with the quirks of one server or
/// another.
class MinecraftServer {
 public:
  enum class Flavour : std::uint8_t {
    pi,       ///< It reports blocks only one at a time.
    juice,    ///< Some setters fail, and a stray Fail comes now and then.
    pycraft,  ///< It is slow. Far from a player, it reports air and loses small fills until a large
              ///< fill has loaded the place.
  };

  /// What the test may read and change, under `with`.
  struct State {
    std::map<BlockPosition, std::string> blocks;  ///< Those that differ from the terrain.
    std::string player;                           ///< "x,y,z"; empty for none.
    std::string hits;
    std::string chat;
    int requests = 0;     ///< But for those of a round in which nothing happens.
    int block_reads = 0;  ///< Requests for a single block, which `requests` leaves out.
    int rounds = 0;
    int connections = 0;
    int stack_traces = 0;  ///< RaspberryJuice logs one for each request about an absent player.
    int player_polls = 0;
    bool hang_up = false;
    bool frozen = false;
    bool refuses_blocks = false;
  };

  MinecraftServer(Flavour flavour, int port);
  ~MinecraftServer();

  template <class Use>
  auto with(Use use) {
    const std::lock_guard lock(mutex_);
    return use(state_);
  }

 private:
  void serve(int client);
  /// The reply, with its line feed, if there is one.
  std::string answer(const std::string& line);
  std::string execute(const std::string& name, const std::string& arguments);
  /// The same, for a request that reads or sets blocks.
  std::string execute_on_blocks(const std::string& name, const std::string& arguments);
  [[nodiscard]] bool is_loaded() const;
  [[nodiscard]] std::string id_at(const BlockPosition& spot) const;
  [[nodiscard]] std::string failure() const;

  Flavour flavour_;
  int listener_;
  std::mutex mutex_;
  State state_;
  int setters_ = 0;
  bool loaded_ = false;
  bool busy_ = false;
  std::atomic<bool> ending_ = false;
  std::thread thread_;
};

}  // namespace ajeeb::test
