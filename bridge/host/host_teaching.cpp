// The members of Host with which a page teaches a robot.

#include "bridge/host/host.hpp"
#include "bridge/host/page_lesson.hpp"
#include "bridge/platform/overloaded.hpp"

namespace ajeeb::host {

std::string Host::teach(const TeachCommand& command) {
  const auto teacher = [this]() -> Teacher& {
    if (!teacher_) throw InputError("no lesson is under way");
    return *teacher_;
  };
  return std::visit(
      Overloaded{
          [&](GetLesson) {
            if (teacher_) return lesson_to_json(*teacher_);
            return LessonOffer(folder_.path(), settings_.arm, callbacks_.list_ports()).to_json();
          },
          [&](const BeginLesson& request) {
            begin_lesson(request);
            return std::string();
          },
          [&](const TeachAction& action) { return teacher().act(action); },
          [&](EndLesson) { return end_lesson(teacher()); }},
      command);
}

void Host::begin_lesson(const BeginLesson& request) {
  if (teacher_) throw InputError("a lesson is under way already");
  if (current_game_.is_controlled()) throw InputError("a GUI or a replay is using the arm");
  const Status now = status();
  if (!now.settled || now.carrying)
    throw InputError("the arm is in the middle of a move; let it finish first");
  const LessonOffer offer(folder_.path(), settings_.arm, callbacks_.list_ports());
  const ArmSettings arm = offer.arm_for(request);
  const calibration::Draft draft = offer.draft_for(request);
  set_up_robot(true);
  try {
    teacher_ = std::make_unique<Teacher>(scheduler_, draft,
                                         Teacher::Context{arm, callbacks_.find_port(arm.device()),
                                                          hardware_, current_game_.game(), *this});
  } catch (const std::runtime_error& error) {
    set_up_robot();
    throw InputError(error.what());
  }
  on_change();
}

// The table takes the robot that was taught, if that can play and is no mere practice for its own.
std::string Host::end_lesson(Teacher& teacher) {
  if (!teacher.moving()) teacher.park();
  if (teacher.moving()) throw InputError("the robot is on its way to its rest pose");
  bool can_play = false;
  try {
    can_play = teacher.conclude() && teacher.lesson().draft().values.unsafe_squares().empty();
  } catch (const std::runtime_error& error) {
    throw InputError(std::string("the calibration is not saved: ") + error.what());
  }
  std::string answer = teacher.file().report();
  if (teacher.arm().simulated() && settings_.arm.real()) {
    answer = robot::sentences({answer, "This was practice, so the real robot plays on as before."});
  } else if (can_play) {
    settings_.arm.port = teacher.arm().port;
    settings_.arm.calibration = teacher.arm().calibration;
    answer = robot::sentences(
        {answer, "The table now plays by it. Next time, start the bridge with --port '" +
                     settings_.arm.port + "' --calibration '" + settings_.arm.calibration + "'."});
  }
  // A stop holds for whichever arm the table has next.
  const bool hands_on_stop =
      teacher.halted() && teacher.arm().simulated() != settings_.arm.simulated();
  set_up_robot();
  if (hands_on_stop && robot_setup_->keeper() != nullptr) robot_setup_->stop();
  callbacks_.broadcast(welcome());
  if (daemon_) serve();
  on_change();
  return answer;
}

std::string Host::command_teacher(const ArmCommand& command) {
  if (command.is<Resume>()) {
    teacher_->resume();
    return "The lesson goes on.";
  }
  if (!command.is<Stop>()) throw InputError("the arm is being calibrated");
  teacher_->jog_controller().stop();
  saver_.save();
  return "A stop was asked for.";
}

}  // namespace ajeeb::host
