#include "bridge/host/draft_file.hpp"

#include <utility>

#include "bridge/platform/files.hpp"
#include "calibration/file/writer.hpp"
#include "engine/text/errors.hpp"
#include "engine/text/words.hpp"

namespace ajeeb::host {

void DraftFile::save(const calibration::Draft& draft) {
  const std::filesystem::file_status earlier = std::filesystem::status(path_);
  if (exists(earlier) && !is_regular_file(earlier))
    throw InputError("cannot write " + path_.string() + ": it is not an ordinary file");
  std::error_code ignored;
  const bool needs_copy = !saved_ && exists(earlier) && !is_empty(path_);
  if (needs_copy) copy_ = platform::keep_copy(path_);
  try {
    platform::replace_file(path_, to_json(draft), platform::Durability::survives_power_cut);
  } catch (const std::runtime_error&) {
    // The earlier file is still in its place, so the copy is not needed.
    if (needs_copy) remove(std::exchange(copy_, {}), ignored);
    throw;
  }
  if (exists(earlier)) permissions(path_, earlier.permissions(), ignored);
  saved_ = true;
}

std::string DraftFile::report() const {
  if (!saved_) return "";
  return text::one_line("The calibration is in " + path_.string() +
                        (copy_.empty() ? "" : ", and the earlier file in " + copy_.string()) + ".");
}

}  // namespace ajeeb::host
