#include "bridge/minecraft/origins.hpp"

#include <boost/json.hpp>

#include "bridge/platform/files.hpp"
#include "engine/text/errors.hpp"
#include "engine/text/text_file.hpp"

namespace ajeeb::minecraft {
namespace {

namespace json = boost::json;
using ByServer = std::map<std::string, std::string>;

constexpr int origins_version = 1;

ByServer parse_origins(const std::string& text) {
  json::error_code error;
  const json::value file = json::parse(text, error);
  const json::value* const version = file.find_pointer("/version", error);
  if (version == nullptr) throw InputError("it is not JSON with a 'version'");
  if (*version != origins_version)
    throw InputError("it is of version " + json::serialize(*version) +
                     ", which this release cannot read");
  const json::value* const listed = file.find_pointer("/origins", error);
  const auto origins = json::try_value_to<ByServer>(listed != nullptr ? *listed : json::value());
  if (!origins || !std::all_of(origins->begin(), origins->end(), [](const auto& entry) {
        return parse_point(entry.second).has_value();
      }))
    throw InputError("its 'origins' do not give each server an X,Y,Z");
  return *origins;
}

}  // namespace

Origins::Origins(std::filesystem::path file) : file_(std::move(file)) {
  if (!std::filesystem::exists(file_)) return;
  try {
    origins_ = parse_origins(text::read_file(file_.string(), 1));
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
