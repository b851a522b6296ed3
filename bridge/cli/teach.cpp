#include <fmt/core.h>

#include <iostream>

#include "bridge/cli/calibrate.hpp"
#include "bridge/host/status.hpp"
#include "bridge/platform/log.hpp"
#include "bridge/teach/teach_console.hpp"
#include "calibration/file.hpp"

namespace ajeeb::cli {
namespace {

namespace fs = std::filesystem;

constexpr int teaching_speed_percent = 50;

/// Practice on the simulated arm must not pass for having looked at a real one's squares.
fs::path teaching_file(const Context& context, const host::ArmSettings& arm) {
  if (const auto out = path_given(context.line, "out")) return *out;
  if (arm.simulated()) return context.folder.path() / "practice.json";
  if (!arm.calibration.empty() && arm.calibration != calibration::default_name)
    return arm.calibration;
  return context.folder.path() / "calibration.json";
}

calibration::Draft starting_draft(const fs::path& file, const std::string& calibration) {
  if (fs::exists(file)) return calibration::load_draft(file.string());
  const bool from_nothing = calibration.empty() || fs::weakly_canonical(calibration) == file;
  return from_nothing ? calibration::Draft() : calibration::load_draft(calibration);
}

}  // namespace

int teach_arm(Context& context) {
  refuse_if_given(context.line, "svg", "only 'calibrate check' draws a map");
  host::Settings settings = context.requested.settings();
  if (settings.arm.absent()) throw UsageError("teaching needs an arm; name its port with --port");
  settings.arm.speed_percent = context.requested.speed_percent.value_or(teaching_speed_percent);

  teach::DraftFile file(teaching_file(context, settings.arm));
  const calibration::Draft loaded = starting_draft(file.path(), settings.arm.calibration);
  calibration::Lesson lesson(loaded);
  settings.arm.calibration = file.path().string();
  teach::TeachSession session(context.loop, context.folder, settings, lesson.draft().values);
  if (!fs::is_directory(file.path().parent_path()))
    throw InputError("there is no folder " + file.path().parent_path().string());
  log::info(describe(settings.arm));
  std::cout << "Each step is saved to " << text::one_line(file.path().string()) << ".\n";
  teach::TeachConsole(context.loop, session, lesson, file, loaded).run();

  std::cout << '\n';
  print_unless_empty(file.report());
  list_problems(std::cout, "Before a game", check(lesson.draft()));
  print_cautions(lesson.draft());
  if (settings.arm.real()) {
    std::cout << session.prompt() << "\nWith no daemon running, 'ajeeb-bridge arm' needs "
              << text::one_line(fmt::format("--port '{}' --calibration '{}'.", settings.arm.port,
                                            settings.arm.calibration))
              << '\n';
  }
  return exit_done;
}

}  // namespace ajeeb::cli
