/** @import { RulePicture, View } from "./types.js" */
import { html, part, setText } from "./dom.js";
import { openDialog } from "./overlays.js";
import { drawMan } from "./pieces.js";

/** @param {RulePicture} picture */
function drawPicture({ caption, rows }) {
  const drawn = rows.map((row, y) => {
    const cells = row.split(" ").map((cell, x) => {
      const man =
        cell === "." ? "" : drawMan({ letter: cell[0], label: cell.slice(1), guesses: [] });
      return html("div", { class: (x + y) % 2 ? "square dark" : "square" }, man);
    });
    return html("div", {}, ...cells);
  });
  return html(
    "figure",
    {},
    html("div", { class: "picture", role: "img", "aria-label": rows.join(", ") }, ...drawn),
    html("figcaption", { class: "quiet" }, caption),
  );
}

/**
 * @param {HTMLElement} root
 * @param {View} view
 */
export function drawRules(root, view) {
  root.replaceChildren(
    ...view.rules.map(({ title, text, pictures }) =>
      html(
        "section",
        { class: "stack" },
        html("h3", {}, title),
        html("p", {}, text),
        html("div", { class: "pictures" }, ...pictures.map(drawPicture)),
      ),
    ),
  );
}

/** @param {View} view */
export function showRules(view) {
  setText(part("rules-title"), view.title);
  drawRules(part("rules"), view);
  openDialog("rules-dialog");
}
