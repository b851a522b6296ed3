// Fathom trusts every byte of a table, and reads out of bounds in a damaged one. So the files are
// checked before it is shown them.
#pragma once

#include <string>
#include <vector>

namespace ajeeb::search::tablebases {

struct DamagedTable {
  int men;
  std::string complaint;  ///< Names the file and the cause.
};

struct TableFiles {
  /// Only the folders that hold tables. Fathom overruns a path that ends with a separator.
  std::string path;
  std::vector<DamagedTable> damaged;  ///< Those of the fewest men first.
};

/// Tables of up to five men are read whole. Larger ones would take minutes or days, and only their
/// length and their two ends are checked.
[[nodiscard]] TableFiles check_files(const std::string& path);

}  // namespace ajeeb::search::tablebases
