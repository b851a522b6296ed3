#include "calibration/file.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "calibration/check.hpp"
#include "calibration/default_profile.hpp"
#include "calibration/json_members.hpp"
#include "engine/chess/bitboard.hpp"
#include "engine/text/errors.hpp"
#include "engine/text/text_file.hpp"
#include "engine/text/words.hpp"

namespace ajeeb::calibration {
namespace {

/// A table that names no version is of this one.
constexpr int format_version = 1;
constexpr std::size_t largest_file_megabytes = 1;

[[noreturn]] void refuse(const JsonMember& member, std::string_view fault) {
  throw InputError(fmt::format("line {}: {} {}", member.line, text::quote(member.key), fault));
}

Pose read_pose(const JsonMember& member) {
  const boost::json::array* const angles = member.value.if_array();
  if (angles == nullptr || angles->size() != 3 ||
      !std::all_of(angles->begin(), angles->end(), [](const auto& v) { return v.is_number(); })) {
    refuse(member, "must be three numbers: [base, reach, height]");
  }
  const auto angle = [&](std::size_t index) { return angles->at(index).to_number<Degrees>(); };
  return {angle(0), angle(1), angle(2)};
}

}  // namespace

Calibration parse(std::string_view json) {
  std::vector<JsonMember> members = parse_json_members(json);
  std::erase_if(members, [](const JsonMember& member) {
    if (member.key != "version") return false;
    if (member.value != format_version)
      refuse(member, "is not 1, the only one that this release reads");
    return true;
  });

  Calibration calibration;
  chess::Bitboard given;
  for (const JsonMember& member : members) {
    const auto square = chess::parse_square(text::trim(member.key));
    if (!square) refuse(member, "is not a square");
    if (given.contains(*square)) refuse(member, "is given twice");
    given |= chess::Bitboard(*square);
    calibration.squares[*square] = read_pose(member);
  }

  std::vector<std::string> missing;
  for (const chess::Square square : ~given) missing.push_back(name_of(square));
  if (!missing.empty()) throw InputError("no angles for " + text::join(missing, ", "));
  check(calibration);
  return calibration;
}

Calibration load(const std::string& name) {
  if (name == default_name) return default_profile();
  const std::string json = text::read_file(name, largest_file_megabytes);
  try {
    return parse(json);
  } catch (const InputError& error) {
    throw InputError(fmt::format("calibration {}: {}", name, error.what()));
  }
}

}  // namespace ajeeb::calibration
