/** @import { Ask, Kind, Opponent, Scene } from "./types.js" */
import { capitalised, find, html, part } from "./dom.js";
import { closeDialogs, openDialog, toast } from "./overlays.js";

const largestFileMegabytes = 4;
const levelNames = new Map([
  [400, "Beginner"],
  [800, "Casual"],
  [1200, "Club"],
  [1600, "Strong club"],
  [2000, "Expert"],
  [2400, "Master"],
]);

/** @param {string} name */
const titleOf = (name) => capitalised(name.replaceAll("-", " "));

/**
 * @param {string} name
 * @param {[string, string][]} choices Each is a value and its title.
 * @param {string} chosen The first, if it is not among them.
 */
function radios(name, choices, chosen) {
  return choices.map(([value, title], index) => {
    const input = html("input", { type: "radio", name, value });
    input.checked = choices.some(([other]) => other === chosen) ? value === chosen : index === 0;
    return html("label", {}, input, title);
  });
}

/**
 * @param {Opponent} opponent
 * @param {number} last
 */
function levelOptions({ elo_range: range }, last) {
  const full = new Option("Full strength", "0");
  if (!range) return [full];
  /** @param {number} elo */
  const fitted = (elo) => Math.max(range.least, Math.min(elo, range.most));
  const chosen = last && fitted(last);
  const levels = [...new Set([...levelNames.keys(), last || range.most].map(fitted))].sort(
    (a, b) => a - b,
  );
  const options = levels.map(
    (elo) =>
      new Option(`${levelNames.get(elo) ?? "Level"} (${elo})`, String(elo), false, elo === chosen),
  );
  full.selected = chosen === 0;
  return [...options, full];
}

/**
 * Returns whether the file's game is now on the table.
 * @param {File} file
 * @param {object} details
 * @param {Ask} ask
 */
async function upload(file, details, ask) {
  if (file.size > largestFileMegabytes * 2 ** 20) {
    toast(
      `Cannot load: ${file.name} is larger than ${largestFileMegabytes} MB. The console's "load" takes larger files.`,
    );
    return false;
  }
  const bytes = await file.arrayBuffer().catch(() => undefined);
  if (!bytes) toast(`Cannot read ${file.name}. Choose it again.`);
  return bytes !== undefined && (await ask("load", { ...details, name: file.name }, bytes)).done;
}

/**
 * Offers the last choices again.
 * @param {Scene} scene
 * @param {Kind[]} kinds
 * @param {Ask} ask
 */
export function offerNewGame({ lineup, opponent, view }, kinds, ask) {
  const form = find("new-form", HTMLFormElement);
  const evaluator = find("new-evaluator", HTMLSelectElement);
  const level = find("new-level", HTMLSelectElement);
  const start = find("new-start", HTMLInputElement);
  const file = find("new-file", HTMLInputElement);
  const index = find("new-index", HTMLInputElement);
  const fromPosition = find("new-from-position", HTMLDetailsElement);
  const fromFile = find("new-from-file", HTMLDetailsElement);
  const chosenFile = () => (fromFile.open ? file.files?.[0] : undefined);
  /** @param {string} name */
  const chosen = (name) => String(new FormData(form).get(name) ?? "");
  const showRules = () => {
    const rules = kinds.find((kind) => kind.name === chosen("kind"))?.rules ?? [];
    part("new-rules").replaceChildren(
      ...radios(
        "rule",
        rules.map((rule) => [rule, titleOf(rule)]),
        lineup.rule,
      ),
    );
    showFields();
  };
  // Only the fields that will count are shown. A file names its own game and rule.
  const showFields = () => {
    const loading = chosenFile() !== undefined;
    part("new-kind-field").hidden = loading;
    part("new-rule-field").hidden = loading || !part("new-rules").hasChildNodes();
    part("new-opponent").hidden = chosen("people") === "both";
    part("new-index-field").hidden = index.disabled = !loading;
  };

  part("new-kinds").replaceChildren(
    ...radios(
      "kind",
      kinds.map((kind) => [kind.name, kind.title]),
      lineup.kind,
    ),
  );
  part("new-sides").replaceChildren(
    ...radios(
      "people",
      [
        ["white", "White"],
        ["black", "Black"],
        ["both", "Both sides"],
      ],
      lineup.people,
    ),
  );
  const evaluators = opponent.evaluators.map(
    (name) => new Option(titleOf(name), name, false, name === lineup.evaluator),
  );
  evaluator.replaceChildren(
    ...(evaluators.length > 0 ? evaluators : [new Option(opponent.name, "")]),
  );
  level.replaceChildren(...levelOptions(opponent, lineup.elo));
  start.value = file.value = "";
  index.value = "1";
  part("new-warning").hidden = view.entries.length === 0 || view.result !== "";
  part("new-kinds").onchange = showRules;
  part("new-sides").onchange = file.onchange = showFields;
  for (const [section, other] of [
    [fromPosition, fromFile],
    [fromFile, fromPosition],
  ]) {
    section.ontoggle = () => {
      if (section.open) other.open = false;
      showFields();
    };
  }
  showRules();

  form.onsubmit = async (event) => {
    event.preventDefault();
    const people = chosen("people");
    const players =
      people === "both"
        ? { people }
        : { people, evaluator: evaluator.value, elo: Number(level.value) };
    const fen = fromPosition.open ? start.value.trim() : "";
    const terms = { kind: chosen("kind"), rule: chosen("rule"), start: fen };
    const source = chosenFile();
    const done = source
      ? await upload(source, { ...players, index: Number(index.value) }, ask)
      : (await ask("new", { ...players, ...terms })).done;
    if (done) closeDialogs();
  };
  openDialog("new-dialog");
}
