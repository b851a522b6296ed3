// A review at a glance: the graph of the score, and each side's accuracy and mistakes.

/** @import { Entry, Review } from "./types.js" */
import { find, html, part, svg } from "./dom.js";
import { bothSides } from "./pieces.js";

const width = 300;
const height = 100;

/**
 * @param {Review} review
 * @param {number} shown The number of moves that lead to the position on the board.
 * @param {(moves: number) => void} show
 */
export function drawGraph({ start, moves }, shown, show) {
  const graph = find("graph", SVGSVGElement);
  const points = [start, ...moves.map(({ evaluation }) => evaluation)].map(
    ({ expectation }, index) => [
      (width * index) / moves.length,
      height * (0.97 - 0.94 * expectation),
    ],
  );
  graph.replaceChildren(
    svg("polygon", { class: "white", points: [[0, height], ...points, [width, height]].join(" ") }),
    svg("line", { class: "level", x2: width, y1: height / 2, y2: height / 2 }),
    svg("line", { class: "shown", x1: points[shown][0], x2: points[shown][0], y2: height }),
    ...moves.flatMap(({ mark }, index) => {
      const [cx, cy] = points[index + 1];
      return mark ? [svg("circle", { class: mark, cx, cy, r: 3.5 })] : [];
    }),
  );
  graph.onclick = ({ clientX }) => {
    const box = graph.getBoundingClientRect();
    show(Math.round((moves.length * (clientX - box.left)) / box.width));
  };
}

/**
 * @param {Review} review
 * @param {Entry[]} entries
 */
export function drawTally({ moves, accuracy }, entries) {
  const percentages = bothSides.map((side) =>
    accuracy[side] === null ? "–" : `${accuracy[side]}%`,
  );
  const rows = [{ title: "Accuracy", mark: "", cells: percentages }];
  const titles = { inaccuracy: "Inaccuracies", mistake: "Mistakes", blunder: "Blunders" };
  for (const [mark, title] of Object.entries(titles)) {
    const marked = entries.filter((_, index) => moves[index]?.mark === mark);
    const cells = bothSides.map((side) => `${marked.filter((one) => one.side === side).length}`);
    rows.push({ title, mark, cells });
  }
  part("tally").replaceChildren(
    html("tr", {}, html("td"), html("th", {}, "White"), html("th", {}, "Black")),
    ...rows.map(({ title, mark, cells }) => {
      const numbers = cells.map((cell) => html("td", {}, cell));
      return html("tr", { class: mark }, html("th", { scope: "row" }, title), ...numbers);
    }),
  );
}
