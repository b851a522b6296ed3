import assert from "node:assert/strict";
import { atTable } from "./table.js";

async function openSimulated(table, ...options) {
  await table.serve("--sensor", "sim", ...options);
  const page = await table.open();
  await table.sees("#sensor-state", "Ready");
  return page;
}

async function moveOnBoard(table, from, to) {
  await table.square(from, "#sensor-picture").click();
  await table.square(to, "#sensor-picture").click();
}

atTable("With no sensor, the page says nothing of one", async (table) => {
  await table.serve();
  const page = await table.open();
  assert.equal(await page.locator("#sensor").isVisible(), false);
});

atTable("A piece moved on the simulated board is a move, and the arm answers", async (table) => {
  const page = await openSimulated(table);
  await page.locator("#sensor-picture .white[data-square=e2]").waitFor();
  await page.locator("#sensor-picture .black[data-square=e7]").waitFor();
  await moveOnBoard(table, "e2", "e4");
  await table.seesOn("e4", "white pawn");
  await page.locator("#moves button").nth(1).waitFor();
  await table.sees("#status", "Your move");
  await table.sees("#sensor-state", "Ready");
  const { fen, board } = table.status();
  assert.match(fen, / w KQkq /);
  assert.equal(board, fen.split(" ")[0]);
});

atTable("An illegal move and a fallen piece are named, and marked", async (table) => {
  const page = await openSimulated(table);
  await moveOnBoard(table, "g1", "g4");
  await table.sees("#prompts", "the white knight from g1 to g4");
  assert.deepEqual(await table.marked("differs"), ["g1", "g4"]);
  assert.equal(table.status().sensor, "mismatch");
  await moveOnBoard(table, "g4", "g1");
  await page.locator("#prompts").waitFor({ state: "hidden" });

  await table.square("d7", "#sensor-picture").click();
  await table.press("Knock it over");
  await table.sees("#prompts", "d6 should be empty");
  await table.square("d7", "#sensor-picture").click();
  await table.press("Stand it up");
  await table.sees("#sensor-state", "Ready");
  assert.match(table.status().fen, / 0 1$/);
});

atTable("With no arm, the person is asked to make the engine's move", async (table) => {
  const page = await openSimulated(table, "--port", "none");
  await moveOnBoard(table, "d2", "d4");
  await table.sees("#prompts", "Make the move");
  assert.equal((await table.marked("wanted")).length, 2);
  await table.press("As in the game");
  await page.locator("#prompts").waitFor({ state: "hidden" });
  assert.match(table.status().fen, / w KQkq /);
});

atTable("Four clicks set the corners, and a crossed order is refused", async (table) => {
  const page = await openSimulated(table);
  await table.press("Set the corners");
  const picture = page.locator("#corners-picture");
  await table.square("a1", "#corners-picture").waitFor();
  const { width, height } = await picture.boundingBox();
  const click = async (corners) => {
    for (const [x, y] of corners)
      await picture.click({ position: { x: (x * width) / 640, y: (y * height) / 480 } });
  };
  // As they stand in the drawn picture, give or take a few pixels.
  const [a1, h1, h8, a8] = [
    [116, 385],
    [478, 442],
    [500, 113],
    [190, 78],
  ];
  await click([a1, h8, h1, a8]);
  await table.sees("#toasts", "must go round the board");
  await click([a1, h1, h8, a8]);
  await page.locator("#corners-dialog").waitFor({ state: "hidden" });
  await table.sees("#sensor-state", "Ready");
  await page.locator("#sensor-picture .white[data-square=a1]").waitFor();
  await moveOnBoard(table, "b1", "c3");
  await table.seesOn("c3", "white knight");
});
