// What the arm asks of the person, with the buttons that answer it.

/** @import { Arm, Ask } from "./types.js" */
import { actionButton, capitalised, html, part, redraw } from "./dom.js";

/** @typedef {{title: string, text: string, answers: Record<string, string>}} Prompt */

/**
 * The bridge's messages name its commands, for which the page has buttons.
 * @param {string} text
 */
export const inPageWords = (text) =>
  text
    .replaceAll("'arm resume'", "“Resume”")
    .replaceAll("'arm sync'", "“Fix the board”")
    .replaceAll("'arm reset'", "“Let the arm do it”");

/** @param {Arm} arm */
function promptsOf({ fault, halt, waits_for, errand, empty_slots, slots }) {
  /** @type {Prompt[]} */
  const prompts = [];
  if (fault) prompts.push({ title: "The arm cannot be reached", text: fault, answers: {} });
  if (halt)
    prompts.push({ title: "Stopped", text: inPageWords(halt), answers: { Resume: "resume" } });
  const slotAdvice = empty_slots
    ? " Empty the slots, but for any spare queens (in checkers, kings)."
    : slots && " Put nothing into the slots.";
  if (waits_for === "board") {
    const text = `Set the real board up as the game has it.${slotAdvice} The arm can do it, if the pieces still stand as in its picture.`;
    prompts.push({
      title: "Who sets up the board?",
      text,
      answers: { "I have set it up": "sync", "Let the arm do it": "reset" },
    });
  }
  // The same request answers these and a halt, so only one is on offer at a time.
  if (waits_for === "pieces" && !halt)
    prompts.push({
      title: `${capitalised(errand)}.`,
      text: slots && "Leave the slots as they are.",
      answers: { Done: "resume" },
    });
  if (waits_for === "word" && !halt)
    prompts.push({
      title: "Paused",
      text: "The arm has moves left to make. Stand clear.",
      answers: { Resume: "resume" },
    });
  return prompts;
}

/**
 * @param {Arm} arm
 * @param {Ask} ask
 */
export function drawPrompts(arm, ask) {
  const prompts = promptsOf(arm);
  redraw(part("prompts"), prompts, () =>
    prompts.map(({ title, text, answers }) => {
      const buttons = Object.entries(answers).map(([label, action], index) =>
        actionButton(() => ask(action), { class: index === 0 ? "primary" : "" }, label),
      );
      return html(
        "section",
        { class: "card" },
        html("h2", {}, title),
        html("p", {}, text),
        html("div", { class: "row" }, ...buttons),
      );
    }),
  );
}
