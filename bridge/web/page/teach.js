// The page that teaches a robot its board.

/** @import { Arm, Lesson, LessonOffer } from "./types.js" */
import { connect } from "./bridge.js";
import { asSentence, button, part, setText } from "./dom.js";
import { LessonForm } from "./lesson_form.js";
import { LessonPanel } from "./lesson_panel.js";
import { promptsOf } from "./notices.js";
import { toast } from "./overlays.js";

/** In milliseconds. */
const lessonPeriod = 200;
const offerPeriod = 1000;

/** @type {Arm | undefined} */
let arm;
let warning = "";
let ended = false;

const { ask, send } = connect((message) => (arm = message.arm ?? arm));

const form = new LessonForm(async (request) => {
  const { done, text } = await send("begin-lesson", request);
  await refresh();
  return done ? "" : asSentence(text);
});

const panel = new LessonPanel(async (kind, details = {}) => {
  const { done, text } = await send("teach", { kind, ...details });
  if (!done) toast(asSentence(text));
  else if (!("by" in details) && kind !== "toggle_claw") warning = text;
  await refresh();
});

async function refresh() {
  const { done, text } = await send("lesson");
  if (!done) return;
  /** @type {{offer?: LessonOffer, lesson?: Lesson}} */
  const { offer, lesson } = JSON.parse(text);
  part("set-up").hidden = !offer || ended;
  part("result").hidden = !offer || !ended;
  part("lesson").hidden = button("leave").hidden = !lesson;
  part("to-game").hidden = lesson !== undefined;
  if (offer) form.show(offer);
  if (!lesson) return;
  // A stop that a person has asked for needs no explanation.
  const notices = arm?.notices.filter(({ kind }) => kind !== "stopped") ?? [];
  const holdUps = arm
    ? promptsOf({ ...arm, notices }).map((prompt) => prompt.text.replaceAll("Resume", "Go on"))
    : [];
  panel.warnings = [...holdUps, warning].filter((line) => line);
  panel.show(lesson);
}

// The first request sends the robot to its rest pose, and the lesson ends once it is there.
async function end(refusals = 0) {
  const { done, text } = await send("end-lesson");
  if (!done) {
    await refresh();
    if (refusals > 0 && !panel.moving) return toast(asSentence(text));
    return setTimeout(end, lessonPeriod, panel.moving ? 0 : 1);
  }
  ended = true;
  setText(part("result-text"), text || "Nothing was changed.");
  return refresh();
}

async function poll() {
  try {
    if (!document.hidden) await refresh();
  } finally {
    setTimeout(poll, part("set-up").hidden ? lessonPeriod : offerPeriod);
  }
}

button("wake").onclick = () => ask("resume");
button("leave").onclick = () => end();
// Finish appears where Accept was, so the second half of a double tap must not press it.
button("finish").onclick = () => panel.answering || end();
poll();
