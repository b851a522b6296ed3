#include "bridge/minecraft/origins.hpp"

#include "bridge/host/json_members.hpp"
#include "bridge/platform/files.hpp"
#include "engine/text/text_file.hpp"

namespace ajeeb::minecraft {
namespace {

namespace json = boost::json;
using ByServer = std::map<std::string, std::string>;

constexpr int origins_version = 1;

}  // namespace

Origins::Origins(std::filesystem::path file) : file_(std::move(file)) {
  if (!std::filesystem::exists(file_)) return;
  try {
    const std::string contents = text::read_file(file_.string(), 1);
    origins_ = host::JsonMembers::of_file(contents, origins_version).get<ByServer>("origins");
    for (const auto& [server, origin] : origins_) {
      if (!parse_point(origin))
        throw InputError("the origin on " + text::quote(server) + " is not X,Y,Z");
    }
  } catch (const InputError& error) {
    throw InputError("cannot use " + file_.string() + ": " + error.what() +
                     ". To build a new board, move that file away");
  }
}

std::optional<Point> Origins::on(const std::string& server) const {
  return origins_.contains(server) ? parse_point(origins_.at(server)) : std::nullopt;
}

void Origins::keep(const std::string& server, Point origin) {
  if (on(server) == origin) return;
  ByServer origins = origins_;
  origins[server] = to_text(origin);
  const json::object file{{"version", origins_version}, {"origins", json::value_from(origins)}};
  platform::replace_file(file_, json::serialize(file) + '\n',
                         platform::Durability::survives_power_cut);
  origins_ = std::move(origins);
}

}  // namespace ajeeb::minecraft
