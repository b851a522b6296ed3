// What `calibrate` shares between its work on files and its teaching.
#pragma once

#include <ostream>

#include "bridge/cli/context.hpp"
#include "calibration/check/check.hpp"

namespace ajeeb::cli {

/// Returns the exit status.
int teach_arm(Context& context);

[[nodiscard]] std::optional<std::filesystem::path> path_given(const CommandLine& line,
                                                              const std::string& option);

void print_unless_empty(const std::string& sentence);
void print_cautions(const calibration::Draft& draft);
void list_problems(std::ostream& out, const std::string& name,
                   const std::vector<calibration::Problem>& problems);

}  // namespace ajeeb::cli
