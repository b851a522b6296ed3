#include "tests/end_to_end/minecraft_server.hpp"

#include <netinet/in.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include <utility>

#include "engine/chess/fen.hpp"
#include "engine/text/words.hpp"

namespace ajeeb::test {
namespace {

/// Pycraft loads the place for a fill of at least this many blocks.
constexpr std::size_t least_loading_fill = 50;

/// Returns -1 if `use` fails.
int loopback_socket(int port, int (*use)(int, const sockaddr*, socklen_t)) {
  const int descriptor = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
  const int yes = 1;
  setsockopt(descriptor, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
  const sockaddr_in address{
      AF_INET, htons(static_cast<std::uint16_t>(port)), {htonl(INADDR_LOOPBACK)}};
  if (use(descriptor, reinterpret_cast<const sockaddr*>(&address), sizeof address) == 0)
    return descriptor;
  close(descriptor);
  return -1;
}

bool becomes_readable(int descriptor, int milliseconds) {
  pollfd wanted{descriptor, POLLIN, 0};
  return poll(&wanted, 1, milliseconds) > 0;
}

/// Empty at the end.
std::string receive_some(int descriptor) {
  std::string bytes(1 << 16, '\0');
  bytes.resize(
      static_cast<std::size_t>(std::max<ssize_t>(read(descriptor, bytes.data(), bytes.size()), 0)));
  return bytes;
}

std::vector<int> numbers_in(const std::string& arguments) {
  std::vector<int> numbers;
  for (const std::string_view field : text::split(arguments, ','))
    numbers.push_back(std::stoi(std::string(field)));
  return numbers;
}

/// The blocks between the two corners that `numbers` begin with, in the order of world.getBlocks.
std::vector<BlockPosition> cuboid(const std::vector<int>& numbers) {
  std::vector<BlockPosition> spots;
  const auto span = [&](std::size_t axis) {
    return std::minmax(numbers.at(axis), numbers.at(axis + 3));
  };
  for (int y = span(1).first; y <= span(1).second; ++y) {
    for (int x = span(0).first; x <= span(0).second; ++x) {
      for (int z = span(2).first; z <= span(2).second; ++z) spots.push_back({x, y, z});
    }
  }
  return spots;
}

/// By the shapes and colours that docs/reference/minecraft.md gives.
char letter_above(BlockPosition floor, const std::function<std::string(BlockPosition)>& block_at) {
  const auto at = [&](int x, int y) { return block_at({floor[0] + x, floor[1] + y, floor[2]}); };
  const std::string body = at(0, 1);
  if (body == "0,0") return '.';
  const std::map<std::string, char> tops = {
      {"41,0", 'k'}, {"57,0", 'q'}, {"35,2", 'b'}, {"35,5", 'n'}, {"35,14", 'r'}};
  char letter = 'p';
  for (const int y : {3, 4, 5}) {
    if (tops.contains(at(0, y))) letter = tops.at(at(0, y));
  }
  if (at(1, 1) != "0,0") letter = letter == 'k' ? 'd' : 'm';
  return body == "24,0" ? text::upper(letter) : letter;
}

}  // namespace

BlockPosition centre_of(const BlockPosition& origin, const std::string& square) {
  return {origin[0] + 3 * (square[0] - 'a') + 1, origin[1], origin[2] - 3 * (square[1] - '1') - 1};
}

std::string placement_in(const BlockPosition& origin,
                         const std::function<std::string(BlockPosition)>& block_at) {
  chess::Placement placement = chess::empty_placement;
  for (const chess::Square square : chess::all_squares)
    placement[square] =
        chess::parse_any_piece(letter_above(centre_of(origin, name_of(square)), block_at))
            .value_or(chess::Piece::none);
  return to_fen(placement);
}

std::string terrain_at(const BlockPosition& spot) {
  const auto [x, y, z] = spot;
  const bool on_hill = x > 10;
  const int ground = on_hill ? 6 : 3;
  if (y <= ground) return "2,0";
  return on_hill && y == ground + 1 && z > 0 ? "37,0" : "0,0";
}

int free_port() {
  const int descriptor = loopback_socket(0, bind);
  sockaddr_in address{};
  socklen_t size = sizeof address;
  getsockname(descriptor, reinterpret_cast<sockaddr*>(&address), &size);
  close(descriptor);
  return ntohs(address.sin_port);
}

std::vector<std::string> converse(int port, const std::string& lines, std::size_t replies) {
  const int descriptor = loopback_socket(port, connect);
  if (descriptor < 0) return {};
  send(descriptor, lines.data(), lines.size(), MSG_NOSIGNAL);
  std::string heard;
  const auto complete = [&] {
    return std::cmp_equal(std::count(heard.begin(), heard.end(), '\n'), replies);
  };
  for (std::string more = "?"; !more.empty() && !complete() && becomes_readable(descriptor, 20'000);
       heard += more)
    more = receive_some(descriptor);
  close(descriptor);
  if (!complete()) return {};
  const std::vector<std::string_view> each = text::split(text::trim(heard), '\n');
  return {each.begin(), each.end()};
}

MinecraftServer::MinecraftServer(Flavour flavour, int port)
    : flavour_(flavour), listener_(loopback_socket(port, bind)) {
  if (listen(listener_, 4) != 0) throw std::runtime_error("cannot listen");
  thread_ = std::thread([this] {
    while (!ending_) {
      if (!becomes_readable(listener_, 10)) continue;
      const int client = accept4(listener_, nullptr, nullptr, SOCK_CLOEXEC);
      with([](State& state) { return ++state.connections; });
      serve(client);
      close(client);
    }
  });
}

MinecraftServer::~MinecraftServer() {
  ending_ = true;
  thread_.join();
  close(listener_);
}

void MinecraftServer::serve(int client) {
  while (!ending_ && !with([](State& state) { return std::exchange(state.hang_up, false); })) {
    const bool frozen = with([](State& state) { return state.frozen; });
    if (frozen || flavour_ == Flavour::pycraft)
      std::this_thread::sleep_for(std::chrono::milliseconds(30));
    if (frozen || !becomes_readable(client, 10)) continue;
    const std::string bytes = receive_some(client);
    if (bytes.empty()) return;
    // A line that does not come whole is lost.
    std::vector<std::string_view> lines = text::split(bytes, '\n');
    lines.pop_back();
    std::string replies;
    for (const std::string_view line : lines)
      replies += with([&](State&) { return answer(std::string(line)); });
    send(client, replies.data(), replies.size(), MSG_NOSIGNAL);
  }
}

std::string MinecraftServer::answer(const std::string& line) {
  const std::string name = line.substr(0, line.find('('));
  const std::string arguments = line.substr(name.size() + 1, line.size() - name.size() - 2);

  if (name == "events.block.hits") {
    if (flavour_ == Flavour::pycraft) loaded_ = false;
    const bool stray = ++state_.rounds % 3 == 0 && flavour_ == Flavour::juice;
    return (stray ? failure() : "") + std::exchange(state_.hits, "") + '\n';
  }
  if (name == "world.getBlockWithData") {
    state_.requests += std::exchange(busy_, false) ? 1 : 0;
    return "0,0\n";
  }
  if (name == "world.getBlock") {
    ++state_.block_reads;
    const std::vector<int> at = numbers_in(arguments);
    return id_at({at.at(0), at.at(1), at.at(2)}) + '\n';
  }

  ++state_.requests;
  busy_ = true;
  return execute(name, arguments);
}

std::string MinecraftServer::failure() const {
  return flavour_ == Flavour::pycraft ? "fail\n" : "Fail\n";
}

std::string MinecraftServer::execute(const std::string& name, const std::string& arguments) {
  if (name == "chat.post") state_.chat += arguments + '\n';
  if (name == "events.clear" && flavour_ != Flavour::juice) state_.hits.clear();
  if (name == "chat.post" || name == "events.clear")
    return flavour_ == Flavour::juice ? failure() : "";
  if (name == "world.getPlayerIds") {
    ++state_.player_polls;
    if (!state_.player.empty()) return "77|78\n";
    return flavour_ == Flavour::juice ? failure() : "\n";
  }
  if (name.starts_with("player.") && state_.player.empty()) {
    ++state_.stack_traces;
    return failure();
  }
  if (name == "player.getTile") return state_.player + '\n';
  if (name == "player.setTile") state_.player = arguments;
  return name.starts_with("world.") ? execute_on_blocks(name, arguments) : "";
}

std::string MinecraftServer::execute_on_blocks(const std::string& name,
                                               const std::string& arguments) {
  if (name == "world.getBlocks" && flavour_ != Flavour::pi) {
    std::vector<std::string> ids;
    for (const BlockPosition& spot : cuboid(numbers_in(arguments))) ids.push_back(id_at(spot));
    return text::join(ids, ",") + '\n';
  }
  if (name == "world.setNodes" && flavour_ == Flavour::pycraft && arguments.ends_with(",ignore")) {
    loaded_ = loaded_ || cuboid(numbers_in(arguments.substr(0, arguments.rfind(',')))).size() >=
                             least_loading_fill;
    return "";
  }
  if (name != "world.setBlocks") return flavour_ == Flavour::juice ? failure() : "";
  if (state_.refuses_blocks || (flavour_ == Flavour::juice && ++setters_ % 97 == 0))
    return failure();
  const std::vector<int> numbers = numbers_in(arguments);
  const std::vector<BlockPosition> spots = cuboid(numbers);
  loaded_ = loaded_ || spots.size() >= least_loading_fill;
  if (!is_loaded()) return "";
  for (const BlockPosition& spot : spots)
    state_.blocks[spot] = std::to_string(numbers.at(6)) + ',' + std::to_string(numbers.at(7));
  return "";
}

bool MinecraftServer::is_loaded() const {
  return flavour_ != Flavour::pycraft || loaded_ || !state_.player.empty();
}

std::string MinecraftServer::id_at(const BlockPosition& spot) const {
  if (!is_loaded()) return "0";
  const std::string block =
      state_.blocks.contains(spot) ? state_.blocks.at(spot) : terrain_at(spot);
  return block.substr(0, block.find(','));
}

}  // namespace ajeeb::test
