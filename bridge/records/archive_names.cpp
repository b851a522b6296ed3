#include "bridge/records/archive_names.hpp"

#include <fmt/chrono.h>

#include "engine/text/words.hpp"

namespace ajeeb::records {
namespace {

constexpr std::string_view day_shape = "0000-00-00";
constexpr std::string_view time_shape = "0000-00-00-000000";
constexpr std::size_t longest_number = 9;

/// In `shape`, a 0 stands for any digit.
bool has_shape(std::string_view written, std::string_view shape) {
  return std::ranges::equal(written, shape, {}, [](char c) { return text::is_digit(c) ? '0' : c; });
}

}  // namespace

std::optional<ArchiveName> ArchiveName::parse(const std::string& file) {
  const std::vector<std::string_view> parts =
      text::split(std::string_view(file).substr(0, file.rfind('.')), '_');
  if (parts.size() > 3 || !has_shape(parts.front(), time_shape)) return std::nullopt;
  const std::string_view number = parts.size() > 1 ? parts[1] : "1";
  const std::string_view day = parts.size() > 2 ? parts[2] : parts[0].substr(0, day_shape.size());
  const std::int64_t count = text::to_integer(number).value_or(0);
  if (count < 1 || number.size() > longest_number || !has_shape(day, day_shape))
    return std::nullopt;
  return ArchiveName{std::string(parts.front()), count, std::string(day)};
}

ArchiveName ArchiveName::after(const std::vector<std::string>& files, const std::string& now) {
  ArchiveName name{now, 1, now.substr(0, day_shape.size())};
  for (const std::string& file : files) {
    const std::optional<ArchiveName> other = parse(file);
    if (other && !(*other < name)) name = {other->time, other->number + 1, name.day};
  }
  return name;
}

std::string ArchiveName::stem() const {
  if (!time.starts_with(day)) return fmt::format("{}_{}_{}", time, number, day);
  return number == 1 ? time : fmt::format("{}_{}", time, number);
}

std::string archive_time(std::time_t time) {
  return fmt::format("{:%Y-%m-%d-%H%M%S}", fmt::localtime(time));
}

std::vector<std::string> game_files_in(const std::filesystem::path& folder) {
  std::vector<std::string> names;
  std::error_code absent;
  for (const auto& entry : std::filesystem::directory_iterator(folder, absent)) {
    const std::string extension = text::lower(entry.path().extension().string());
    if (extension == ".pgn" || extension == ".pdn")
      names.push_back(entry.path().filename().string());
  }
  return names;
}

}  // namespace ajeeb::records
