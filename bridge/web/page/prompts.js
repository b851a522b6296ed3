// What the arm asks of the person, with the buttons that answer it.

/** @import { Arm, Ask, PieceRequest } from "./types.js" */
import { Board } from "./board.js";
import { html, part, redraw } from "./dom.js";
import { greyOut } from "./greying.js";
import { describeRequest, promptsOf } from "./notices.js";
import { figure } from "./pieces.js";
import { menOf, readPlacement } from "./squares.js";

/** In milliseconds. The second half of a double click must not answer the prompt that follows. */
const timeToRead = 500;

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
    ...requests.map((request) =>
      html("li", {}, figure(request.wanted || request.replaces), describeRequest(request)),
    ),
  );

/**
 * @param {Arm} arm
 * @param {boolean} flipped
 * @param {Ask} ask
 */
export function drawPrompts(arm, flipped, ask) {
  const prompts = promptsOf(arm);
  redraw(part("prompts"), [prompts, flipped], () =>
    prompts.map(({ title, text, answers = {}, list, picture }) => {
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
