// What the arm asks of the person, with the buttons that answer it.

/** @import { Arm, Ask, PieceRequest } from "./types.js" */
import { Board } from "./board.js";
import { capitalised, html, part, redraw } from "./dom.js";
import { greyOut } from "./greying.js";
import { figure } from "./pieces.js";
import { menOf, readPlacement } from "./squares.js";

/**
 * @typedef {object} Prompt
 * @property {string} title
 * @property {string} text
 * @property {Record<string, [string, object?]>} answers By label: an action and its details.
 * @property {PieceRequest[]} [list]
 * @property {string} [picture] A placement.
 */

/** In milliseconds. The second half of a double click must not answer the prompt that follows. */
const timeToRead = 500;

/** @type {Record<string, string>} */
const buttonFor = {
  stop: "Stop",
  resume: "Resume",
  park: "Pause",
  sync: "Fix the board",
  "sync slots": "I have emptied the slots",
  reset: "Let the arm do it",
};

/**
 * The bridge's messages name its commands, for which the page has buttons.
 * @param {string} text
 */
export const inPageWords = (text) =>
  text.startsWith("The arm cannot be sure")
    ? "First say who sets up the board."
    : text.replace(/'arm ([a-z ]+)'/g, (command, name) =>
        name in buttonFor ? `“${buttonFor[name]}”` : command,
      );

/**
 * @param {Arm} arm
 * @returns {Prompt}
 */
function haltPrompt({ halt, stop }) {
  if (stop === "settled")
    return { title: "Stopped", text: inPageWords(halt), answers: { Resume: ["resume"] } };
  return stop === "awaited"
    ? { title: "Stopping…", text: "Keep clear until the arm has confirmed it.", answers: {} }
    : {
        title: "The stop is not confirmed",
        text: "Cut the power, and check the arm's cable. It can be resumed once it answers again.",
        answers: {},
      };
}

/**
 * @param {Arm} arm
 * @param {string} gamePlacement
 * @returns {Prompt}
 */
function boardPrompt({ wanted, empty_slots, slots }, gamePlacement) {
  const slotAdvice = empty_slots
    ? " Empty the slots, but for any spare queens (in checkers, kings)."
    : slots && " Put nothing into the slots.";
  const where =
    wanted === gamePlacement
      ? "as the game has it."
      : "as in this picture; the arm then makes the moves that have been played since.";
  return {
    title: "Who sets up the board?",
    text: `Set the real board up ${where}${slotAdvice} The arm can do it, if the pieces still stand as in its own picture.`,
    picture: wanted === gamePlacement ? undefined : wanted,
    answers: { "I have set it up": ["sync", { board: wanted }], "Let the arm do it": ["reset"] },
  };
}

/**
 * @param {Arm} arm
 * @returns {Prompt}
 */
function piecesPrompt({ requests, slots }) {
  const single = requests.length === 1;
  return {
    title: single
      ? `${capitalised(requests[0].text)}.`
      : `Put ${requests.length} pieces on the marked squares.`,
    text: slots && "Leave the slots as they are.",
    list: single ? undefined : requests,
    answers: { Done: ["resume"] },
  };
}

/**
 * @param {Arm} arm
 * @param {string} gamePlacement
 */
function promptsOf(arm, gamePlacement) {
  const { fault, halt, waits_for } = arm;
  /** @type {Prompt[]} */
  const prompts = [];
  if (fault) prompts.push({ title: "The arm cannot be reached", text: fault, answers: {} });
  if (halt) prompts.push(haltPrompt(arm));
  if (waits_for === "board") prompts.push(boardPrompt(arm, gamePlacement));
  // The same request answers these and a halt, so only one is on offer at a time.
  if (waits_for === "pieces" && !halt) prompts.push(piecesPrompt(arm));
  if (waits_for === "word" && !halt)
    prompts.push({
      title: "Paused",
      text: "The arm makes no move until you resume it. Stand clear first.",
      answers: { Resume: ["resume"] },
    });
  return prompts;
}

/** @param {HTMLElement} answer */
function holdBack(answer) {
  greyOut(answer, "Read this first.");
  setTimeout(() => greyOut(answer, ""), timeToRead);
  return answer;
}

/**
 * @param {string} placement
 * @param {boolean} flipped
 */
function drawPicture(placement, flipped) {
  const root = html("div", { class: "board", inert: "" });
  new Board(root).draw(menOf(readPlacement(placement)), flipped, {});
  return html("div", { role: "img", "aria-label": "The position to set up" }, root);
}

/** @param {PieceRequest[]} requests */
const drawList = (requests) =>
  html(
    "ul",
    { class: "requests" },
    ...requests.map(({ letter, text }) => html("li", {}, figure(letter), capitalised(text))),
  );

/**
 * @param {Arm} arm
 * @param {string} gamePlacement
 * @param {boolean} flipped
 * @param {Ask} ask
 */
export function drawPrompts(arm, gamePlacement, flipped, ask) {
  const prompts = promptsOf(arm, gamePlacement);
  redraw(part("prompts"), [prompts, flipped], () =>
    prompts.map(({ title, text, answers, list, picture }) => {
      const buttons = Object.entries(answers).map(([label, [action, details]], index) => {
        const answer = html("button", { class: index === 0 ? "primary" : "" }, label);
        answer.onclick = (event) => {
          holdBack(answer);
          if (event.detail < 2) ask(action, details);
        };
        return holdBack(answer);
      });
      return html(
        "section",
        { class: "card" },
        html("h2", {}, title),
        list ? drawList(list) : "",
        html("p", {}, text),
        picture ? drawPicture(picture, flipped) : "",
        html("div", { class: "row" }, ...buttons),
      );
    }),
  );
}
