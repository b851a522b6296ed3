import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { atTable } from "./table.js";

const phone = { viewport: { width: 390, height: 780 }, hasTouch: true };

async function openLesson(table) {
  await table.serve();
  const page = await table.open(phone);
  await page.getByRole("link", { name: "Teach a robot" }).click();
  await page.getByLabel("Port").selectOption("sim");
  return page;
}

/** Waits for the robot to come to rest first, since a press is refused while it moves. */
async function pressAtRest(table, name) {
  await table.page.locator("#steering[aria-busy=false]").waitFor();
  await table.press(name);
}

/** In steps of 10 mm. */
async function jogTo(table, axis, from, to) {
  for (let at = from; at !== to;) {
    at += Math.sign(to - from) * 10;
    await pressAtRest(table, `${to > from ? "More" : "Less"} ${axis}`);
    await table.sees("#axes", `${axis} ${at}`);
  }
}

atTable("A gantry is taught on a phone, and then plays", async (table) => {
  const page = await openLesson(table);
  await page.getByLabel("Robot").selectOption("under-board");
  await page.getByLabel("Width of a square").fill("10");
  await page.getByLabel("Width of the widest piece").fill("3");
  await page.getByLabel("How far a piece trails the magnet").fill("0");
  await table.press("Begin");
  await table.sees("#task", "limit switches");
  await table.press("Go on");
  await table.sees("#task", "Square a1");
  await table.press("10 mm");

  await jogTo(table, "x", -3, -33);
  await jogTo(table, "y", -3, -13);
  await pressAtRest(table, "Accept");
  await table.sees("#task", "Square h1");
  await jogTo(table, "x", -33, -103);
  await pressAtRest(table, "Accept");
  await table.sees("#task", "Square a8");
  await jogTo(table, "x", -103, -33);
  await jogTo(table, "y", -13, -73);
  await pressAtRest(table, "Accept");
  await table.sees("#warnings", "squares of 10.0 by 8.6 mm");

  await pressAtRest(table, "Back");
  await table.sees("#task", "Square a8");
  await jogTo(table, "y", -73, -83);
  for (const next of ["White slots", "Black slots", "Spare queens", "Teaching is complete"]) {
    await pressAtRest(table, "Accept");
    await table.sees("#task", next);
  }
  assert.equal(await page.locator("#step-view .slot").count(), 32);
  for (const [answer, next] of [
    ["Back", "Spare queens"],
    ["Back", "Skipping this step removes the slots"],
    ["Skip", "Teaching is complete"],
  ]) {
    await pressAtRest(table, answer);
    await table.sees("#task", next);
  }
  assert.equal(await page.locator("#step-view .slot").count(), 16);
  await table.sees("#legend", "in millimetres");
  await pressAtRest(table, "Test move");
  await page.waitForTimeout(500);
  await pressAtRest(table, "Finish");
  await table.sees("#result-text", "Ajeeb now plays with this calibration");
  const saved = JSON.parse(readFileSync(join(table.folder, "practice.json"), "utf8"));
  assert.deepEqual(saved.squares.h8, [-103, -83]);

  await page.getByRole("link", { name: "Go to the game" }).click();
  await table.click("e2", "e4");
  await table.sees("#moves", "e4");
  await page.locator("#arm-view [data-figure=beam]").waitFor({ state: "attached" });
});

async function beginGantry(table) {
  const page = await openLesson(table);
  await page.getByLabel("Robot").selectOption("under-board");
  await table.press("Begin");
  await table.press("Go on");
  await table.sees("#task", "Square a1");
  return page;
}

atTable("A lesson in which nothing was taught does not say that all is taught", async (table) => {
  const page = await beginGantry(table);
  for (const next of ["Square h1", "Square a8", "White slots", "Black slots", "not finished"]) {
    await pressAtRest(table, "Skip");
    await table.sees("#task", next);
  }
  await table.sees("#warnings", "no coordinates for a1");
  assert.equal(await page.locator("#finish").isVisible(), false);
  await pressAtRest(table, "Leave the lesson");
  await table.sees("#result-text", "It is not finished");
});

atTable("A double tap answers one step", async (table) => {
  const page = await openLesson(table);
  await page.getByLabel("Robot").selectOption("mearm");
  await table.sees("#placement", "90 mm above the surface");
  await table.press("Begin");
  await table.press("Go on");
  await table.sees("#task", "Rest pose");
  await page.locator("#steering[aria-busy=false]").waitFor();
  // One more tap comes at once, and another as soon as the next step is shown.
  await page.evaluate(() => {
    const tap = () => document.getElementById("accept").click();
    const task = document.getElementById("task");
    const observer = new MutationObserver(() => {
      if (!task.textContent.includes("Open claw")) return;
      observer.disconnect();
      tap();
      // The panel has changed, so the finger may land on a jog button instead.
      const send = WebSocket.prototype.send;
      WebSocket.prototype.send = (message) => (window.strayMessage = message);
      document.querySelector('#jogging [aria-label^="More"]').click();
      WebSocket.prototype.send = send;
      window.strayMessage ??= "none";
    });
    observer.observe(task, { childList: true, characterData: true, subtree: true });
    tap();
    tap();
  });
  await table.sees("#task", "Open claw");
  assert.equal(await page.evaluate(() => window.strayMessage), "none");
  await pressAtRest(table, "Leave the lesson");
  await table.sees("#result-text", "not finished");
  const { untaught } = JSON.parse(readFileSync(join(table.folder, "practice.json"), "utf8"));
  assert.deepEqual(untaught.slice(0, 2), ["open claw", "closed claw"]);
});

atTable("An unfinished lesson keeps the working calibration, and goes on later", async (table) => {
  const file = join(table.folder, "practice.json");
  table.run("calibrate", "fit", "default", "--out", file);
  const working = readFileSync(file, "utf8");
  const page = await beginGantry(table);
  await table.press("10 mm");
  await jogTo(table, "x", -3, -13);
  await pressAtRest(table, "Accept");
  await pressAtRest(table, "Leave the lesson");
  await table.sees("#result-text", "is unchanged");
  assert.equal(readFileSync(file, "utf8"), working);

  await page.reload();
  await page.getByLabel("Port").selectOption("sim");
  await table.sees("#set-up", "Touch up the saved calibration");
  await page.getByLabel("Robot").selectOption({ label: "Go on with the last lesson" });
  await table.press("Begin");
  await table.press("Go on");
  await table.sees("#task", "Square h1");
});

atTable("A board that is beyond an arm's reach is refused before the lesson", async (table) => {
  const page = await openLesson(table);
  await page.getByLabel("Robot").selectOption("mearm");
  await page.getByLabel("Width of a square").fill("38");
  await table.press("Begin");
  await table.sees("#refusal", "beyond this arm's reach");
});

atTable("Stop pauses a lesson, and leaving it gives the arm back to the game", async (table) => {
  const page = await openLesson(table);
  await page.getByLabel("Robot").selectOption("six-servo");
  await table.press("Begin");
  await table.sees("#task", "stand clear");
  assert.equal(
    await page.locator("#warnings p").count(),
    0,
    "nothing is taught, so nothing is wrong",
  );
  await table.press("Go on");
  await pressAtRest(table, "More wrist");
  await table.sees("#axes", "wrist 92");
  await table.press("Stop the arm");
  await table.sees("#task", "then goes on with this step");
  assert.equal(table.status().arm, "halted");
  await table.press("Go on");
  await table.sees("#task", "Rest pose");
  await pressAtRest(table, "Leave the lesson");
  await table.sees("#result-text", "Nothing was changed");
  assert.doesNotMatch(table.status().message, /calibrated/);
});

atTable("The game page does not ask for a move during a lesson", async (table) => {
  const lesson = await openLesson(table);
  await table.press("Begin");
  await table.sees("#task", "stand clear");
  await table.open();
  await table.sees("#status", "The robot is being taught.");
  await lesson.getByRole("button", { name: "Leave the lesson" }).click();
  await table.sees("#status", /^(?!The robot is being taught)/);
  await lesson.close();
});
