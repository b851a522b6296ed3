// The buttons with which a person answers a prompt or a question.

/** @import { Ask, Request } from "./types.js" */
import { html } from "./dom.js";
import { greyOut } from "./greying.js";

/** In milliseconds. The second half of a double click must not answer the next question. */
const timeToRead = 500;

/** @param {HTMLElement} answer */
function holdBack(answer) {
  greyOut(answer, "Read this first.");
  setTimeout(() => greyOut(answer, ""), timeToRead);
  return answer;
}

/**
 * @param {Record<string, Request>} answers By the button's label.
 * @param {Ask} ask
 */
export function drawAnswers(answers, ask) {
  const buttons = Object.entries(answers).map(([label, [action, details]], index) => {
    const answer = html("button", { class: index === 0 ? "primary" : "" }, label);
    answer.onclick = (event) => {
      holdBack(answer);
      if (event.detail < 2) ask(action, details);
    };
    return holdBack(answer);
  });
  return buttons.length > 0 ? html("div", { class: "row" }, ...buttons) : "";
}
