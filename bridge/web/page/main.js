/** @import { Ask, Message } from "./types.js" */
import { ArmPanel } from "./arm_panel.js";
import { Connection } from "./connection.js";
import { button, capitalised, html, part, setText } from "./dom.js";
import { Editor } from "./editor.js";
import { GameView } from "./game_view.js";
import { offerNewGame } from "./new_game.js";
import { refusalText } from "./notices.js";
import { toast } from "./overlays.js";
import { offerResignation } from "./resign.js";
import { showRules } from "./rules.js";
import { SensorPanel } from "./sensor_panel.js";
import { Stop } from "./stop.js";

/** @type {Ask} */
async function ask(action, details = {}, file = undefined) {
  const reply = await connection.send({ do: action, ...details }, file);
  if (reply.done) return reply;
  const cause = file ? `Cannot load: ${reply.text}` : capitalised(reply.text);
  toast(refusalText(reply.refusal) ?? cause.replace(/\.?$/, "."));
  return reply;
}

const armPanel = new ArmPanel(ask, () => connection.send({ do: "sketch" }));
const sensorPanel = new SensorPanel(ask, () => connection.send({ do: "preview" }));
const game = new GameView(ask, redrawArm);
const editor = new Editor(ask, () => game.scene?.view.men ?? []);
const stop = new Stop(() => connection.stop());
const connection = new Connection(receive, (fault) => {
  setText(part("offline"), fault);
  part("offline").hidden = !fault;
  if (!fault) stop.onReconnect();
});

function redrawArm() {
  if (!armPanel.arm) return;
  armPanel.show(armPanel.arm, game.flipped);
  sensorPanel.show(armPanel.arm, game.flipped);
}

/** @param {Message} message */
function receive(message) {
  if (message.kinds) {
    game.kinds = message.kinds;
    game.onReconnect();
  }
  if (message.arm) {
    armPanel.show(message.arm, game.flipped);
    sensorPanel.show(message.arm, game.flipped);
    game.showArm(message.arm);
    stop.show(message.arm);
    editor.onArm(message.arm);
  }
  if (message.scene) {
    game.show(message.scene);
    setText(part("download"), game.kind?.format.toUpperCase() ?? "");
    armPanel.showHands(message.scene);
    redrawArm();
  }
  if (message.remark) toast(message.remark);
  if (message.finished) armPanel.onFinished();
}

async function download() {
  const { done, text } = await ask("pgn");
  if (!done) return;
  const href = URL.createObjectURL(new Blob([text], { type: "application/x-chess-pgn" }));
  html("a", { href, download: `ajeeb.${game.kind?.format}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

button("new-game").onclick = button("again").onclick = () =>
  game.scene && offerNewGame(game.scene, game.kinds, ask);
button("show-rules").onclick = () => game.scene && showRules(game.scene.view);
button("download").onclick = download;
button("undo").onclick = () => ask("undo", { revision: game.scene?.revision });
button("retry").onclick = () => ask("retry");
button("resign").onclick = () => game.scene && offerResignation(game.scene, ask);
button("fix").onclick = async () => {
  if (await stop.press())
    editor.open(armPanel.arm?.board ?? "", game.kind?.letters ?? "", game.flipped);
};
