// What the `calibrate` command's keyboard lesson shares with its `check` and `fit` subcommands.
#pragma once

#include <ostream>

#include "bridge/cli/context.hpp"
#include "calibration/check/check.hpp"

namespace ajeeb::cli {

/// Runs a lesson at the keyboard, and returns the exit status.
int teach_arm(Context& context);

void print_unless_empty(const std::string& sentence);
/// Prints what the person should know about a draft, even if it passes the check.
void print_cautions(const calibration::Draft& draft);
/// Prints each problem on a line that begins with `name`.
void list_problems(std::ostream& out, const std::string& name,
                   const std::vector<calibration::Problem>& problems);

}  // namespace ajeeb::cli
