import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { atTable } from "./table.js";

/** 1. Kb6 leaves Black only Kb8, and 2. Rh8 mates. */
const mateInTwo = "k7/8/2K5/8/8/8/8/7R w";

atTable("The engine is mated by a click and a drag", async (table) => {
  await table.serve();
  const page = await table.open();
  await table.begin({ fen: mateInTwo });
  await table.square("c6").click();
  assert.deepEqual(await table.marked("target"), ["b5", "b6", "c5", "c7", "d5", "d6", "d7"]);
  await table.square("b6").click();
  await table.seesOn("b8", "black king");
  assert.deepEqual(await table.marked("last"), ["a8", "b8"]);
  await table.drag("h1", "h8");
  await table.sees("#status", "White wins by checkmate");
  assert.deepEqual(await table.marked("check"), ["b8"]);

  const [download] = await Promise.all([page.waitForEvent("download"), table.press("PGN")]);
  assert.match(readFileSync(await download.path(), "utf8"), /1\. Kb6 Kb8 2\. Rh8# 1-0/);
});

atTable("A pawn becomes the piece that is picked", async (table) => {
  await table.serve();
  const page = await table.open();
  await table.begin({ choices: ["Both sides"], fen: "8/4P3/8/8/8/k7/7P/K7 w" });
  await table.drag("e7", "e8");
  await page.locator("#picker").getByLabel("knight").click();
  await table.seesOn("e8", "white knight");
  await table.sees("#moves", "e8=N");
});

atTable("A game outlasts a reload and a restart, and is taken back", async (table) => {
  await table.serve();
  const page = await table.open();
  await table.click("e2", "e4");
  await page.locator("#moves button").nth(1).waitFor();
  const moves = await page.locator("#moves").innerText();
  await page.reload();
  await table.seesOn("e4", "white pawn");
  assert.equal(await page.locator("#moves").innerText(), moves);

  await table.stopServing();
  await table.sees("#offline", "cannot be reached");
  await table.serve();
  await page.locator("#offline").waitFor({ state: "hidden" });
  // The browser logs each try that finds no daemon.
  table.errors = table.errors.filter((error) => !error.includes("ERR_CONNECTION_REFUSED"));

  await table.press("Take back");
  await table.seesOn("e2", "white pawn");
  assert.equal(await page.locator("#moves button").count(), 0);
});

atTable("Moves are typed, or made with the keys", async (table) => {
  await table.serve();
  const page = await table.open();
  await table.begin({ choices: ["Both sides"] });
  await table.square("e2").focus();
  for (const key of ["Enter", "ArrowUp", "ArrowUp", "Enter"]) await page.keyboard.press(key);
  await table.seesOn("e4", "white pawn");
  await table.type("Bc5");
  await table.sees("#toasts", "the way to c5 is blocked");
  await table.type("G8 F6");
  await table.sees("#spoken", "black knight to f6");
});

atTable("The five best moves and the bar come on request", async (table) => {
  await table.serve();
  const page = await table.open();
  await table.begin({ fen: mateInTwo });
  assert.equal(await page.locator("#bar").isVisible(), false);
  await table.press("Best moves");
  await page.locator("#advice button").nth(4).waitFor();
  assert.equal(await page.locator("#advice button").count(), 5);
  assert.match(await page.locator("#advice button").first().innerText(), /K(b6|c7)[^]*#2/);
  assert.equal(await page.locator("#bar").isVisible(), true);
});

atTable("A hidden-value capture is lost in plain sight", async (table) => {
  const game = { game: "hidden", start: "4k3/8/8/3p4/4P3/8/P7/4K3 w - - 0 1", moves: [] };
  const tags = {
    Deal: "a2=6 e1=10 e4=3 d5=8 e8=10",
    FailedCapture: "attacker-falls",
    People: "white",
  };
  table.write("state.json", JSON.stringify({ version: 3, ...game, owner: "console", tags }));
  await table.serve();
  const page = await table.open();
  assert.equal(await table.square("d5").locator(".badge").innerText(), "8");
  assert.equal(await table.square("e4").locator(".badge").innerText(), "3–8");
  await table.sees("#values", "e4");
  await table.drag("e4", "d5");
  await table.sees("#failures", "White's capture exd5");
  assert.deepEqual(await table.marked("failed"), ["d5", "e4"]);
  assert.equal(await table.square("e4").locator(".man").count(), 0);

  await table.press("Rules");
  assert.ok((await page.locator("#rules figure").count()) >= 2);
});

atTable("A phone shows the whole board and Stop, and moves by touch", async (table) => {
  await table.serve();
  const viewport = { width: 360, height: 640 };
  const page = await table.open({ viewport, hasTouch: true, isMobile: true });
  await table.begin({ choices: ["Black"] });
  await page.locator("#board .movable").first().waitFor();
  for (const id of ["#board", "#stop"]) {
    const { x, y, width, height } = await page.locator(id).boundingBox();
    assert.ok(x >= 0 && y >= 0 && x + width <= viewport.width && y + height <= viewport.height, id);
  }
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), viewport.width);
  assert.equal(await page.locator("#board .square").first().getAttribute("data-square"), "h1");
  await table.square("g8").tap();
  await table.square("f6").tap();
  await table.sees("#moves", "Nf6");
});

atTable("The page shows a GUI's game, and takes no move in it", async (table) => {
  await table.serve();
  await table.open();
  const gui = table.spawn();
  try {
    gui.stdin.write("position startpos moves d2d4\n");
    await table.seesOn("d4", "white pawn");
    await table.sees("#status", "A chess GUI is running this game");
    assert.deepEqual(await table.marked("movable"), []);
  } finally {
    gui.stdin.end();
    await once(gui, "exit");
  }
});

atTable("Names from an engine and a PGN file stay text", async (table) => {
  const markup = "<img src=x onerror=alert(1)>";
  const engine = table.write(
    "engine",
    `#!/bin/sh
     while read word rest; do case $word in
       uci) echo 'id name ${markup}'; echo uciok;;
       isready) echo 'info string ${markup}'; echo readyok;;
       go) echo 'bestmove ${markup.replaceAll(" ", "/")}';;
     esac; done`,
  );
  await table.serve("--engine", engine);
  const page = await table.open();
  await table.sees("#far-player", markup);
  await table.click("e2", "e4");
  await table.sees("#toasts", markup);
  await table.sees("#status", "<img/src=x");

  const pgn = table.write(
    "game.pgn",
    `[White "${markup}"]\n[Event "${markup}"]\n1. d4 {${markup}} *`,
  );
  table.run("replay", pgn, "--replace");
  await table.seesOn("d4", "white pawn");
  assert.equal(await page.locator("img[src=x]").count(), 0);
});

atTable("A game of checkers is won with a double jump and a crowning", async (table) => {
  await table.serve();
  const page = await table.open();
  await table.begin({ choices: ["Checkers", "Black"], fen: "B:W19,27,28:B15,1,20" });
  await table.sees("#constraint", "A capture is compulsory");
  assert.deepEqual(await table.marked("able"), ["e5"]);
  assert.equal(await table.square("e5").locator(".number").innerText(), "15");
  await page.getByLabel("Number the squares").uncheck();
  assert.equal(await table.square("e5").locator(".number").isVisible(), false);

  await table.click("e5", "g3");
  assert.deepEqual(await table.marked("target"), ["e1"]);
  await table.drag("g3", "e1");
  await table.seesOn("31", "black king");
  await table.sees("#moves", "28-24");
  await table.click("h4", "f2");
  await table.sees("#status", "Black wins by taking every piece. 1-0");

  const [download] = await Promise.all([page.waitForEvent("download"), table.press("PDN")]);
  const pdn = readFileSync(await download.path(), "utf8");
  assert.match(pdn, /\[Result "1-0"\].*1\. 15x31 28-24 2\. 20x27 \*/s);
});

atTable("A game is uploaded as it was saved, or refused with the line", async (table) => {
  await table.serve();
  const page = await table.open();
  const upload = async (name, buffer, index) => {
    await page
      .getByLabel("File", { exact: true })
      .setInputFiles({ name, mimeType: "text/plain", buffer });
    await page.getByLabel("Game number").fill(index);
    await table.press("Start");
  };
  await table.press("New game");
  await page.getByText("From a PGN or PDN file").click();
  await upload("<b>bad.pgn", Buffer.from("1. e4 e5\r2. Ke3"), "1");
  await table.sees("#toasts", "<b>bad.pgn, line 2: 'Ke3'");
  await upload("huge.pgn", Buffer.alloc(5 << 20, " "), "1");
  await table.sees("#toasts", "larger than 4 MB");

  const games = `\uFEFF1. e4 {${"é".repeat(1 << 20)}} *\r\n1. d4 (1. c4) Nf6 *\r\n`;
  await upload("games.pgn", Buffer.from(games, "utf16le"), "2");
  await table.seesOn("f6", "black knight");
  await table.click("c2", "c4");
  await table.seesOn("c4", "white pawn");

  await table.press("New game");
  await upload("game.pdn", Buffer.from("1. 11-15 *"), "1");
  await table.seesOn("15", "black man");
});

atTable("A game goes on while the file of opening names is still being read", async (table) => {
  // Reading a named pipe blocks until the test writes to it.
  const names = join(table.folder, "eco.pgn");
  execFileSync("mkfifo", [names]);
  table.environment = { AJEEB_ECO: names };
  await table.serve();
  try {
    await table.open();
    await table.begin({ choices: ["Both sides"] });
    await table.type("e4");
    await table.seesOn("e4", "white pawn");
  } finally {
    await writeFile(names, '[ECO "B00"] [Opening "Test opening"] 1. e4 *');
  }
  await table.sees("#opening", "B00 Test opening");
});
