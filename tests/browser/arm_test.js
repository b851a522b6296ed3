import assert from "node:assert/strict";
import { atTable } from "./table.js";

const start = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR";
const afterE4 = "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR";

async function openForBothSides(table, ...options) {
  await table.serve(...options);
  const page = await table.open();
  await table.begin({ choices: ["Both sides"] });
  return page;
}

atTable("Stop halts the moving arm", async (table) => {
  await openForBothSides(table, "--sim-speed", "1");
  await table.click("e2", "e4");
  await table.sees("#arm-detail", "The white pawn goes from e2 to e4");
  await table.press("Stop the arm");
  await table.sees("#arm-state", "Stopped");
  await table.sees("#prompts", "Resume");
  assert.equal(table.status().arm, "halted");
  assert.equal(table.status().board, start);
});

atTable("Pause lets the arm finish one piece, and Resume the rest", async (table) => {
  await openForBothSides(table, "--sim-speed", "2");
  await table.click("e2", "e4");
  await table.click("e7", "e5");
  await table.sees("#arm-detail", "The white pawn goes from e2 to e4");
  await table.press("Pause");
  await table.sees("#prompts", "Paused");
  assert.equal(table.status().board, afterE4);
  await table.press("Resume");
  await table.sees("#arm-state", "Finished");
  assert.equal(table.status().board, "rnbqkbnr/pppp1ppp/8/4p3/4P3/8/PPPP1PPP/RNBQKBNR");
});

atTable("The arm puts right a board that has been fixed", async (table) => {
  const page = await openForBothSides(table, "--sim-speed", "4");
  await table.press("Fix the board");
  await table.square("g1", "#fix-board").click();
  await table.square("h3", "#fix-board").click();
  assert.equal(table.status().arm, "halted");
  await table.press("This is the board");
  await table.page.locator("#fix-dialog").waitFor({ state: "hidden" });
  await table.press("Resume");
  await table.sees("#arm-detail", "The white knight goes from h3 to g1");
  await table.sees("#arm-state", "Finished");
  assert.equal(table.status().board, start);
  assert.equal(await page.locator("#prompts section").count(), 0);
});

atTable("The editor closes if the arm is resumed from elsewhere", async (table) => {
  const page = await openForBothSides(table);
  await table.press("Fix the board");
  await page.locator("#fix-dialog").waitFor();
  table.run("arm", "resume");
  await table.sees("#toasts", "Stand clear");
  assert.equal(await page.locator("#fix-dialog").isVisible(), false);
});

// The simulated person answers every prompt at once, so this is a real arm that is unplugged.
atTable("The arm's prompts are shown and answered", async (table) => {
  const [bare, promoted] = ["8/8/8/8/8/k7/8/K7", "4Q3/8/8/8/8/k7/8/K7"];
  const game = { game: "chess", start: "8/4P3/8/8/8/k7/8/K7 w - - 0 1", moves: ["e7e8q"] };
  const real_board = {
    believed: bare,
    reached: bare,
    targets: [{ layout: promoted, by_hand: false }],
    asking: true,
    unconfirmed: false,
    held: false,
    halt: "",
    identity: 1,
  };
  table.write("state.json", JSON.stringify({ version: 3, ...game, owner: "gui", real_board }));
  await table.serve("--port", `${table.folder}/ttyABSENT`, "--calibration", "default");
  await table.open();
  await table.sees("#prompts", "The arm cannot be reached");
  await table.sees("#prompts", "Put a white queen on e8");
  await table.press("Done");
  await table.page.getByText("Put a white queen").waitFor({ state: "hidden" });
  assert.equal(table.status().board, promoted);

  await table.begin({});
  await table.press("I have set it up");
  await table.page.getByText("Who sets up the board?").waitFor({ state: "hidden" });
  assert.equal(table.status().board, start);
});

atTable("A person's own move is left to their hand", async (table) => {
  const page = await openForBothSides(table, "--sim-speed", "1");
  await page.getByLabel("I move my own pieces").check();
  await table.click("e2", "e4");
  await table.seesOn("e4", "white pawn");
  const { behind, board } = table.status();
  assert.deepEqual({ behind, board }, { behind: 0, board: afterE4 });
});
