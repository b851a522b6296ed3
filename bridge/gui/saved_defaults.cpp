#include "bridge/gui/saved_defaults.hpp"

#include "bridge/platform/files.hpp"
#include "bridge/platform/log.hpp"
#include "engine/text/encoding.hpp"
#include "engine/text/errors.hpp"
#include "engine/text/text_file.hpp"
#include "engine/text/words.hpp"

namespace ajeeb::gui {
namespace {

constexpr std::size_t most_offers = 100;
constexpr std::string_view version_line = "version = 1";

/// A line of the file. Its spaces are single, since a GUI need not keep them.
std::string offer_line(const std::string& name, const std::string& value) {
  return text::Words(text::to_utf8(text::one_line(name + " = " + value))).until("");
}

/// As Cute Chess sends it back: with '?' for each character that Latin-1 lacks.
std::string within_latin_1(std::string_view line) {
  constexpr unsigned char first_lead_beyond = 0xC4;
  std::string result;
  bool lacking = false;
  for (const char byte : line) {
    if (!text::continues_character(byte)) {
      lacking = static_cast<unsigned char>(byte) >= first_lead_beyond;
      if (lacking) result += '?';
    }
    if (!lacking) result += byte;
  }
  return result;
}

}  // namespace

void SavedDefaults::on_offered(const std::map<std::string, std::string>& defaults) const {
  std::vector<std::string> lines = read();
  const std::size_t known = lines.size();
  for (const auto& [name, value] : defaults) {
    if (!was_offered(name, value)) lines.push_back(offer_line(name, value));
  }
  if (lines.size() == known) return;
  if (lines.size() > most_offers) lines.erase(lines.begin(), lines.end() - most_offers);
  try {
    platform::replace_file(file_, std::string(version_line) + '\n' + text::join(lines, "\n") + '\n',
                           platform::Durability::survives_kill);
  } catch (const std::runtime_error& error) {
    log::detail(error.what());
  }
}

bool SavedDefaults::is_resent(const std::string& name, const std::string& value) {
  const auto [entry, first] = last_sent_.try_emplace(name);
  Sent& sent = entry->second;
  if (first || sent.value != value) sent = {value, first && !playing_ && was_offered(name, value)};
  return sent.resent;
}

std::vector<std::string> SavedDefaults::read() const {
  std::string contents;
  try {
    contents = text::read_file(file_.string(), 1);
  } catch (const InputError&) {
    return {};  // There is no file until a default other than the built-in one has been offered.
  }
  std::vector<std::string> lines;
  for (const std::string_view line : text::split(contents, '\n')) {
    if (!line.empty()) lines.emplace_back(line);
  }
  if (lines.empty() || lines.front() != version_line) return {};
  lines.erase(lines.begin());
  return lines;
}

bool SavedDefaults::was_offered(const std::string& name, const std::string& value) const {
  if (value == built_in_.at(name)) return true;
  const std::string wanted = offer_line(name, value);
  for (const std::string& line : read()) {
    if (line == wanted || within_latin_1(line) == wanted) return true;
  }
  return false;
}

}  // namespace ajeeb::gui
