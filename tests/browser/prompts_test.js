// The stop, the connection, and whether the page's words can be relied on.

import assert from "node:assert/strict";
import { atTable, until } from "./table.js";

const start = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR";
const kings = "4k3/8/8/8/8/8/8/4K3";

/** The simulated person answers every prompt at once, so this is a real arm that is unplugged. */
async function openUnplugged(table, board = {}, state = {}) {
  const flags = { asking: false, unconfirmed: false, held: false, halt: "", identity: 1 };
  const real_board = { believed: start, reached: start, targets: [], ...flags, ...board };
  const game = { game: "chess", start: `${start} w KQkq - 0 1`, moves: [], owner: "console" };
  table.write("state.json", JSON.stringify({ version: 3, ...game, real_board, ...state }));
  await table.serve("--port", `${table.folder}/ttyABSENT`, "--calibration", "default");
  return table.open();
}

const askedForAll = {
  believed: kings,
  reached: kings,
  targets: [{ layout: start, by_hand: false }],
  asking: true,
};

atTable("A stop that the arm does not hear says to cut the power", async (table) => {
  const page = await openUnplugged(table);
  await table.press("Stop the arm");
  await table.sees("#alarm:visible", "Cut the power");
  await table.sees("#prompts", "not confirmed");
  assert.doesNotMatch(await page.locator("body").innerText(), /stopped/i);
  await page.reload();
  await table.sees("#alarm:visible", "Cut the power");
  await table.press("The power is off");
  await table.press("Fix the board");
  await table.sees("#alarm:visible", "Cut the power");
  assert.equal(await page.locator("#fix-dialog").isVisible(), false);
});

atTable("A silent bridge is noticed, and a stop is delivered when it is back", async (table) => {
  await table.serve();
  const page = await table.open();
  table.signal("SIGSTOP");
  await table.sees("#offline:visible", "Stop does not work here");
  await table.press("Stop the arm");
  await table.sees("#alarm:visible", "Cut the power");
  table.signal("SIGCONT");
  await table.sees("#arm-state", "Stopped");
  await page.locator("#alarm").waitFor({ state: "hidden" });
  await page.locator("#offline").waitFor({ state: "hidden" });
  assert.equal(table.status().arm, "halted");
  table.expectErrors("WebSocket");
  table.expectErrors("426");
});

atTable("Many pieces are listed and marked, and a double click answers once", async (table) => {
  const page = await openUnplugged(table, { ...askedForAll, halt: "Halted for a test." });
  await page.getByRole("button", { name: "Resume" }).dblclick({ delay: 80 });
  await table.sees("#prompts", "Put 30 pieces");
  assert.equal(await page.locator("#prompts li").count(), 30);
  assert.equal(await page.locator("#prompts li").first().innerText(), "Put a white rook on a1");
  assert.equal((await table.marked("wanted")).length, 30);
  assert.equal(table.status().board, kings);
  await table.press("Done");
  await page.getByText("Put 30 pieces").waitFor({ state: "hidden" });
  assert.equal(table.status().board, start);
});

atTable("Slots that are in doubt are put back into use", async (table) => {
  const page = await openUnplugged(table);
  assert.match(table.status().slots, /\?/);
  await table.press("I have emptied the slots");
  await page.locator("#slot-doubt").waitFor({ state: "hidden" });
  assert.doesNotMatch(table.status().slots, /\?/);
});

atTable("Setting the board up does not swallow the engine's move", async (table) => {
  const page = await openUnplugged(table, { believed: kings, reached: kings });
  await table.begin({ choices: ["Black"] });
  await page.locator("#moves button").waitFor();
  await page.getByRole("img", { name: "The position to set up" }).waitFor();
  await table.press("I have set it up");
  await page.getByText("Who sets up the board?").waitFor({ state: "hidden" });
  const { board, behind } = table.status();
  assert.deepEqual({ board, behind }, { board: start, behind: 1 });
});

atTable("It is the person's move only once the arm has finished", async (table) => {
  await table.serve("--sim-speed", "4");
  const page = await table.open();
  await page.getByLabel("I move my own pieces").check();
  await table.sees("#instruction", "Make your move on the real board");
  await table.click("e2", "e4");
  await table.sees("#arm-detail", "The black");
  assert.equal(await page.locator("#standing").innerText(), "The arm is moving…");
  await table.sees("#status", "Your move");
  assert.equal(table.status().arm, "idle");

  await table.begin({});
  await table.stopServing();
  await table.serve();
  await page.reload();
  await table.sees("#instruction", "Make your move on the real board");
  table.expectErrors("ERR_CONNECTION_REFUSED");
});

atTable("A pause holds the moves that come after it", async (table) => {
  await table.serve();
  await table.open();
  await table.press("Pause");
  await table.click("e2", "e4");
  await table.sees("#arm-detail", "Moves to make: 2");
  assert.equal(table.status().board, start);
  await table.press("Resume");
  await table.sees("#arm-state", "Finished");
  assert.equal(table.status().behind, 0);
});

atTable("A resignation is the person's, whatever is played meanwhile", async (table) => {
  await table.serve();
  const page = await table.open();
  await table.begin({ choices: ["Both sides"] });
  await table.press("Resign");
  table.run("arm", "move", "e4");
  await table.seesOn("e4", "white pawn");
  await table.press("White resigns");
  await table.sees("#status", "Black wins by resignation");

  await table.begin({ choices: ["Black"] });
  await table.press("Resign");
  await page.locator("#resign-dialog").getByRole("button", { name: "Resign" }).click();
  await table.sees("#status", "White wins by resignation");
});

atTable("An opponent that hangs is reported", async (table) => {
  const script =
    "while read word rest; do case $word in uci) echo uciok;; isready) echo readyok;; esac; done";
  await table.serve("--engine", table.write("hung", `#!/bin/sh\n${script}\n`));
  const page = await table.open();
  await table.click("e2", "e4");
  await page.getByRole("button", { name: "Try again" }).waitFor();
  assert.match(await page.locator("#status").innerText(), /The engine/);
});

atTable("A double click on the draw button is one offer", async (table) => {
  await table.serve();
  const page = await table.open();
  await table.begin({ choices: ["Both sides"] });
  await page.locator("#draw").dblclick();
  await table.sees("#questions", "White offers a draw");
  await page.locator("#draw").click();
  await table.click("e2", "e4");
  await table.seesOn("e4", "white pawn");
  await table.press("Accept");
  await table.sees("#status", "A draw by agreement");
});

for (const [width, height] of [
  [390, 664],
  [320, 568],
  [667, 375],
]) {
  atTable(`At ${width} by ${height}, Resume is in sight after Fix the board`, async (table) => {
    await table.serve();
    const page = await table.open({ viewport: { width, height }, hasTouch: true, isMobile: true });
    await table.press("Fix the board");
    await table.press("This is the board");
    await page.locator("#fix-dialog").waitFor({ state: "hidden" });
    const isOnTop = (button) => {
      const { x, y, width, height } = button.getBoundingClientRect();
      return button.ownerDocument.elementFromPoint(x + width / 2, y + height / 2) === button;
    };
    const resume = page.getByRole("button", { name: "Resume" });
    assert.ok(await resume.evaluate(isOnTop));
    await page.locator("#far-player").scrollIntoViewIfNeeded();
    assert.ok(await resume.evaluate(isOnTop));
    await table.sees("#status", "The arm is stopped");
    await resume.click();
    await table.sees("#status", "Your move");
  });
}

atTable("The heading does not ask for a move while the arm is paused", async (table) => {
  await table.serve();
  await table.open();
  await table.press("Pause");
  await table.sees("#status", "The arm is paused");
  await table.press("Resume");
  await table.sees("#status", "Your move");
});

atTable("The heading does not ask for a move while the board is wrong", async (table) => {
  await table.serve("--sensor", "sim");
  const page = await table.open();
  await table.sees("#status", "Your move");
  await until(() => table.status().sensor === "ready");
  await page.locator("#sensor-picture .black[data-square=d8]").click();
  await table.press("Take it off");
  await table.sees("#status", "The real board needs your attention");
  await table.press("As in the game");
  await table.sees("#status", "Your move");
});
