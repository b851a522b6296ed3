// What the arm asks of the person, with the buttons that answer it.

/** @import { Arm, Ask, PieceRequest } from "./types.js" */
import { drawAnswers } from "./answers.js";
import { Board } from "./board.js";
import { html, part, redraw } from "./dom.js";
import { describeRequest, promptsOf } from "./notices.js";
import { figure } from "./pieces.js";
import { menOf, readPlacement } from "./squares.js";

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
    prompts.map(({ title, text, answers = {}, list, picture }) =>
      html(
        "section",
        { class: "card" },
        html("h2", {}, title),
        list ? drawList(list) : "",
        html("p", {}, text),
        picture ? drawPicture(picture, flipped) : "",
        drawAnswers(answers, ask),
      ),
    ),
  );
}
