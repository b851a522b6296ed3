/** @import { Message } from "./types.js" */
import { ArmPanel } from "./arm_panel.js";
import { connect, download } from "./bridge.js";
import { button, setText } from "./dom.js";
import { Editor } from "./editor.js";
import { GameView } from "./game_view.js";
import { LichessDialog } from "./lichess.js";
import { offerNewGame } from "./new_game.js";
import { toast } from "./overlays.js";
import { showPastGames } from "./past_games.js";
import { offerResignation } from "./resign.js";
import { showRules } from "./rules.js";
import { SensorPanel } from "./sensor_panel.js";

const { connection, stop, ask } = connect(receive);
const armPanel = new ArmPanel(ask, () => connection.send({ do: "sketch" }));
const sensorPanel = new SensorPanel(ask, () => connection.send({ do: "preview" }));
const game = new GameView(ask, redrawArm, () => connection.now());
const editor = new Editor(ask, () => game.scene?.view.men ?? []);
const lichess = new LichessDialog(ask);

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
    editor.onArm(message.arm);
  }
  if (message.scene) {
    game.show(message.scene);
    setText(button("download"), game.kind?.format.toUpperCase() ?? "");
    armPanel.showHands(message.scene);
    lichess.show(message.scene);
    redrawArm();
  }
  if (message.remark) toast(message.remark);
  if (message.finished) armPanel.onFinished();
}

button("new-game").onclick = button("again").onclick = () =>
  game.scene && offerNewGame(game.scene, game.kinds, ask);
button("new-online").onclick = () => lichess.open();
button("show-games").onclick = () => showPastGames(ask);
button("show-rules").onclick = () => game.scene && showRules(game.scene.view);
button("review").onclick = () => location.assign("review.html?review");
button("download").onclick = async () => {
  const { done, text } = await ask("pgn");
  if (done) download(`ajeeb.${game.kind?.format}`, text);
};
button("undo").onclick = () => ask("undo", { revision: game.scene?.revision });
button("retry").onclick = () => ask("retry");
button("draw").onclick = async () => {
  const { done, text } = await ask("offer-draw");
  if (done && text) toast(text);
};
button("resign").onclick = () => game.scene && offerResignation(game.scene, ask);
button("fix").onclick = async () => {
  if (await stop.press())
    editor.open(armPanel.arm?.board ?? "", game.kind?.letters ?? "", game.flipped);
};
