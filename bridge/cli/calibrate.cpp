#include "bridge/cli/calibrate.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <iostream>

#include "bridge/controllers/table/controller_table.hpp"
#include "bridge/host/lesson_file.hpp"
#include "bridge/platform/files.hpp"
#include "calibration/check/error_map.hpp"
#include "calibration/file/reader.hpp"
#include "calibration/fit/fit.hpp"
#include "engine/text/errors.hpp"
#include "engine/text/file_writer.hpp"
#include "engine/text/words.hpp"

namespace ajeeb::cli {
namespace {

namespace fs = std::filesystem;
using calibration::Draft;
using calibration::Problem;

int check_file(const CommandLine& line, const std::string& name) {
  line.refuse_on_command_line(
      "out",
      "'calibrate check' does not change the calibration. To save a map of its errors, use --svg");
  const std::optional<fs::path> map = line.find("svg");
  if (map && !text::same_ignoring_case(map->extension().string(), ".svg"))
    throw UsageError(
        "--svg: the file name must end in .svg, so that no other kind of file is overwritten");
  const Draft draft = calibration::load_draft(name);
  const std::vector<Problem> problems = check(draft);
  list_problems(std::cerr, name, problems);
  if (map) text::overwrite_file(*map, draw_map(draft, problems));
  if (!problems.empty()) return exit_failed;
  controllers::controller_for(draft.values);
  const auto& slots = draft.values.slots.values;
  std::cout << fmt::format("{} passes the check. It has 64 squares and {} slots.\n",
                           text::one_line(name), slots[0].size() + slots[1].size());
  print_cautions(draft);
  return exit_done;
}

/// Whether the problem is with a taught square, from which a fit would spread it over the board.
bool spoils_a_fit(const Problem& problem, const Draft& draft) {
  return problem.kind != Problem::Kind::too_high && (problem.squares & draft.taught()).any();
}

int fit_file(const CommandLine& line, const std::string& name) {
  line.refuse_on_command_line("svg", "only 'calibrate check' draws a map");
  const std::optional<fs::path> out = line.find("out");
  if (!out) throw UsageError("'calibrate fit' needs a file to write. Name it with --out FILE");
  Draft draft = calibration::load_draft(name);
  draft.given = draft.taught();
  std::vector<Problem> problems = check(draft);
  std::erase_if(problems, [&](const Problem& problem) { return !spoils_a_fit(problem, draft); });
  const auto refuse = [&] {
    list_problems(std::cerr, name, problems);
    std::cerr << "The result does not pass the check, so " << text::one_line(out->string())
              << " was not written.\n";
    return exit_failed;
  };
  if (!problems.empty()) return refuse();

  complete(draft);
  // The rest pose and the claw can be taught later. But a result that lacks them must not replace
  // a working calibration.
  problems = check(draft);
  const auto is_only_untaught = [](const Problem& problem) {
    return problem.kind == Problem::Kind::missing && problem.squares.empty();
  };
  if (!std::ranges::all_of(problems, is_only_untaught) ||
      (!problems.empty() && host::working_calibration(*out)))
    return refuse();
  host::DraftFile file(*out);
  file.save(draft);
  print_unless_empty(file.report());
  print_cautions(draft);
  list_problems(std::cerr, "Still to be taught", problems);
  return exit_done;
}

}  // namespace

void print_unless_empty(const std::string& sentence) {
  if (!sentence.empty()) std::cout << sentence << '\n';
}

void print_cautions(const Draft& draft) {
  print_unless_empty(caution_about(draft.values));
  for (const chess::Color side : chess::colors) {
    if (draft.values.spare_queens && draft.values.slots[side].empty())
      std::cout
          << "There is no " << name_of(side)
          << " slot for a spare queen, so you will be asked to place the queen at a promotion.\n";
  }
  for (const chess::Color side : chess::colors) {
    if (!draft.values.bins[side] && draft.values.slots[side].size() < calibration::slots_for_a_set)
      std::cout
          << "There is no " << name_of(side)
          << " bin, so you will be asked to remove any captured piece that has no free slot.\n";
  }
  print_unless_empty(draft.values.mechanism->caution_about_defaults(draft));
}

void list_problems(std::ostream& out, const std::string& name,
                   const std::vector<Problem>& problems) {
  for (const Problem& problem : problems)
    out << text::one_line(name) << ": " << problem.text << '\n';
}

int run_calibrate(Context& context) {
  const std::vector<std::string>& words = context.line.operands();
  if (words.empty()) return teach_arm(context);
  if (words[0] != "check" && words[0] != "fit")
    throw UsageError("calibrate has no subcommand " + text::quote(words[0]) +
                     ". Use 'check' or 'fit', or leave it out to teach a robot");
  if (words.size() != 2)
    throw UsageError("'calibrate " + words[0] + "' needs the name of exactly one calibration file");
  return words[0] == "check" ? check_file(context.line, words[1])
                             : fit_file(context.line, words[1]);
}

}  // namespace ajeeb::cli
