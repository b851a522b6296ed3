#include "bridge/host/draft_file.hpp"

#include "bridge/platform/files.hpp"
#include "calibration/writer.hpp"
#include "engine/text/errors.hpp"
#include "engine/text/words.hpp"

namespace ajeeb::host {

void DraftFile::save(const calibration::Draft& draft) {
  const std::filesystem::file_status earlier = std::filesystem::status(path_);
  if (exists(earlier) && !is_regular_file(earlier))
    throw InputError("cannot write " + path_.string() + ": it is not an ordinary file");
  if (!copy_) copy_ = platform::keep_copy(path_);
  platform::replace_file(path_, to_json(draft), platform::Durability::survives_power_cut);
  std::error_code unsupported;
  if (exists(earlier)) permissions(path_, earlier.permissions(), unsupported);

  saved_ = true;
}

std::string DraftFile::report() const {
  if (!saved_) return "";
  return text::one_line(
      "The calibration is in " + path_.string() +
      (copy_ && !copy_->empty() ? ", and the earlier file in " + copy_->string() : "") + ".");
}

}  // namespace ajeeb::host
