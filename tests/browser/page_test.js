import assert from "node:assert/strict";
import { once } from "node:events";
import { atTable } from "./table.js";

const phones = [
  { width: 360, height: 640 },
  { width: 320, height: 568 },
  { width: 640, height: 360 },
  { width: 568, height: 320 },
  { width: 844, height: 390 },
];
const phone = { viewport: phones[0], hasTouch: true, isMobile: true };
const kingsAndPawns = "8/4P3/8/8/8/k7/7P/K7 w";

const chooseFile = (page, pgn) =>
  page
    .getByLabel("File", { exact: true })
    .setInputFiles({ name: "game.pgn", mimeType: "text/plain", buffer: Buffer.from(pgn) });

/** Opens a game that people play on both sides. */
async function openGame(table, { pgn, fen, device } = {}) {
  await table.serve();
  const page = await table.open(device);
  if (pgn) {
    await table.press("New game");
    await page.getByText("From a PGN or PDN file").click();
    await chooseFile(page, pgn);
    await page.getByRole("radio", { name: "Both sides" }).check();
    await table.press("Start");
    await page.locator("#new-dialog").waitFor({ state: "hidden" });
  } else {
    await table.begin({ choices: ["Both sides"], fen });
  }
  await table.sees("#near-player", "White");
  return page;
}

async function reconnect(table, meanwhile) {
  await table.stopServing();
  await table.page.locator("#offline").waitFor();
  await meanwhile?.();
  await table.serve();
  await table.page.locator("#offline").waitFor({ state: "hidden" });
  table.expectErrors("ERR_CONNECTION_REFUSED");
}

/** What matches the selector but is cut off, covered or too small for its words. */
function cutOff(page, selector) {
  return page.evaluate(async (selector) => {
    for (let frame = 0; frame < 2; ++frame) await new Promise(requestAnimationFrame);
    const all = [...document.querySelectorAll(selector)];
    if (all.length === 0) return ["nothing matches"];
    const isWhole = (node) => {
      const { left, right, top, bottom, width, height } = node.getBoundingClientRect();
      const [x, y] = [left + width / 2, top + height / 2];
      const edges = [
        [left + 2, y],
        [right - 2, y],
        [x, top + 2],
        [x, bottom - 2],
      ];
      return (
        node.scrollWidth <= node.clientWidth + 1 &&
        edges.every((point) => node.contains(document.elementFromPoint(...point)))
      );
    };
    return all.filter((node) => !isWhole(node)).map((node) => node.ariaLabel ?? node.textContent);
  }, selector);
}

const focused = (page) =>
  page.evaluate(() => document.activeElement.dataset.square ?? document.activeElement.id);

async function pressByKey(page, selector) {
  await page.locator(selector).focus();
  await page.keyboard.press("Enter");
}

/** The members of each message that the page sends from now on. */
async function recordMessages(page) {
  await page.evaluate(() => {
    const { send } = WebSocket.prototype;
    window.sent = [];
    WebSocket.prototype.send = function (message) {
      window.sent.push(new Blob([message]).text());
      send.call(this, message);
    };
  });
  return async (action) =>
    (await page.evaluate(() => Promise.all(window.sent)))
      .map((text) => JSON.parse(text.split("\0")[0]))
      .filter((message) => message.do === action);
}

atTable("Pieces need no request, during a lost connection or after it", async (table) => {
  const page = await openGame(table, { pgn: "1. e4 *" });
  const requests = [];
  page.on("request", (request) => request.url().endsWith("/table") || requests.push(request.url()));
  const drawn = () =>
    page
      .locator("#board .piece use")
      .evaluateAll((all) => all.filter((shape) => shape.getBBox().width > 0).length);
  await reconnect(table, async () => {
    await table.press("Flip");
    assert.equal(await drawn(), 32);
  });
  assert.equal(await drawn(), 32);
  await table.begin({ choices: ["Checkers"] });
  await table.seesOn("1", "black man");
  assert.equal(await drawn(), 24);
  assert.deepEqual(requests, []);
});

atTable("A greyed button that is tapped says why, and does nothing", async (table) => {
  const page = await openGame(table, { device: phone });
  const explains = async (id, reason) => {
    await page.locator(`${id}[aria-disabled=true]`).tap({ force: true });
    assert.match(await page.locator("#toasts p").last().innerText(), reason);
    assert.equal(await page.locator("dialog[open]").count(), 0);
  };
  await explains("#undo", /no move of yours/);
  await explains("#previous", /first position/);
  await explains("#next", /present position/);
  const gui = table.spawn();
  try {
    gui.stdin.write("position startpos moves d2d4\n");
    await table.seesOn("d4", "white pawn");
    for (const id of ["#new-game", "#undo", "#hints", "#resign", "#play"])
      await explains(id, /GUI is running this game/);
  } finally {
    gui.stdin.end();
    await once(gui, "exit");
  }
  await page.locator("#again").waitFor();
  await explains("#resign", /left by a chess GUI/);
  await table.begin({ choices: ["Both sides"], fen: "k7/8/1K6/8/8/8/8/7R w" });
  await table.type("Rh8");
  await table.sees("#status", "checkmate");
  await explains("#hints", /game is over/);
});

atTable("An earlier position has no advice, and takes no move", async (table) => {
  const page = await openGame(table, { pgn: "1. e4 e5 *" });
  const sent = await recordMessages(page);
  await table.press("Best moves");
  await page.locator("#advice button").nth(4).waitFor();
  await table.press("Previous move");
  assert.equal(await page.locator("#advice button, .arrows path").count(), 0);
  assert.equal(await page.locator("#bar").isVisible(), false);
  await table.type("Nf3");
  await table.sees("#toasts", "earlier position");
  assert.deepEqual(await sent("play"), []);

  await table.press("Present position");
  assert.equal(await page.locator("#advice button").count(), 5);
  assert.equal(await page.locator("#bar").isVisible(), true);
  await table.press("Play");
  await table.seesOn("f3", "white knight");
});

atTable("The board and every dialog fit a phone, upright or on its side", async (table) => {
  const page = await openGame(table, { pgn: "1. e4 *", device: phone });
  const dialogs = {
    "#fix": "#fix-dialog :is(h2, p, button)",
    "#new-game": "#new-form > .row:last-child button",
    "#show-rules": "#rules-dialog .heading > *",
    "#resign": "#resign-dialog :is(h2, button)",
  };
  for (const [opener, parts] of Object.entries(dialogs)) {
    await page.locator(opener).tap();
    const dialog = page.locator("dialog[open]");
    await dialog.waitFor();
    for (const size of phones) {
      await page.setViewportSize(size);
      const where = `${opener} at ${size.width}x${size.height}`;
      assert.deepEqual(await cutOff(page, `dialog[open], #stop, ${parts}`), [], where);
    }
    await page.keyboard.press("Escape");
  }
  for (const size of phones) {
    await page.setViewportSize(size);
    await page.evaluate(() => scrollTo(0, 0));
    assert.deepEqual(await cutOff(page, "#board .square, header button"), [], `${size.width}`);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), size.width);
  }
  await table.press("Rules");
  await reconnect(table, async () => assert.deepEqual(await cutOff(page, "dialog[open]"), []));
});

atTable("A phone is asked for the token on a page that it can read", async (table) => {
  const token = "0123456789abcdef";
  await table.serve("--token", token);
  const page = await table.visit(phone);
  assert.equal(await page.evaluate(() => innerWidth), phone.viewport.width);
  assert.deepEqual(await cutOff(page, "p, input, button"), []);
  await page.getByLabel("Token").fill("not-the-token");
  await table.press("Open Ajeeb");
  await table.sees("[role=alert]", "That token is wrong");
  await page.getByLabel("Token").fill(token);
  await table.press("Open Ajeeb");
  await table.seesOn("e2", "white pawn");
  assert.equal(page.url(), `http://${table.address}/`);

  await page.context().clearCookies();
  const refusal = await page.evaluate(async () => (await fetch("/table")).text());
  assert.match(refusal, /^This page needs a token/);
  table.expectErrors("401");
});

atTable("The focus comes back from a dialog and from the picker", async (table) => {
  const page = await openGame(table, { fen: kingsAndPawns });
  for (const id of ["new-game", "show-rules", "resign", "fix"]) {
    await pressByKey(page, `#${id}`);
    await page.locator("dialog[open] :focus").waitFor();
    await page.keyboard.press("Escape");
    assert.equal(await focused(page), id);
  }
  for (const key of ["Escape", "Enter"]) {
    await pressByKey(page, "#board [data-square=e7]");
    await pressByKey(page, "#board [data-square=e8]");
    await page.locator("#picker :focus").waitFor();
    await page.keyboard.press(key);
    assert.equal(await focused(page), "e8");
  }
  await table.seesOn("e8", "white queen");
});

atTable("The focus stays near a button that is greyed or gone", async (table) => {
  const page = await openGame(table, { pgn: "1. e4 *" });
  await pressByKey(page, "#undo");
  await table.seesOn("e2", "white pawn");
  assert.equal(await focused(page), "undo");

  await table.press("Stop the arm");
  await pressByKey(page, "#prompts button[aria-disabled=false] >> text=Resume");
  await page.locator("#prompts").waitFor({ state: "hidden" });
  assert.equal(await focused(page), "side");

  await pressByKey(page, "#resign");
  await pressByKey(page, "#resign-answers .primary >> nth=0");
  await page.locator("#resign-dialog").waitFor({ state: "hidden" });
  assert.equal(await focused(page), "resign");
  await page.locator("#again").waitFor();
  await pressByKey(page, "#again");
  await pressByKey(page, "#new-form .primary");
  await page.locator("#standing:focus").waitFor();

  // A flip puts every square into the page anew.
  await table.square("e2").focus();
  await page.locator("#flip").dispatchEvent("click");
  assert.equal(await focused(page), "e2");
});

atTable("Only the fields in sight count for a new game", async (table) => {
  const page = await openGame(table);
  const sent = await recordMessages(page);
  const [position, file] = ["From a position", "From a PGN or PDN file"];
  const toggle = (section) => page.getByText(section).click();
  const fillBoth = async () => {
    await table.press("New game");
    await toggle(position);
    await page.getByPlaceholder("FEN").fill(kingsAndPawns);
    await toggle(file);
    await chooseFile(page, "1. d4 *");
  };

  await fillBoth();
  await page.getByLabel("Game number").fill("");
  await toggle(file);
  await page.locator("#new-kinds").waitFor();
  await table.press("Start");
  await page.locator("#new-dialog").waitFor({ state: "hidden" });
  const [{ people, start, evaluator, elo }] = await sent("new");
  assert.deepEqual([people, start, evaluator, elo], ["both", "", undefined, undefined]);
  assert.deepEqual(await sent("load"), []);

  await fillBoth();
  for (const id of ["#new-kinds", "#new-start"])
    assert.equal(await page.locator(id).isVisible(), false, id);
  await table.press("Start");
  await table.seesOn("d4", "white pawn");
});

atTable("The last move stays in sight when the list shrinks", async (table) => {
  const advance = (white, black) =>
    [..."abcdefgh"].map((file) => `${file}${white} ${file}${black}`).join(" ");
  const page = await openGame(table, { pgn: `1. ${advance(3, 6)} ${advance(4, 5)} *` });
  assert.deepEqual(await cutOff(page, "#moves li:last-child button"), []);
  await table.press("Best moves");
  assert.deepEqual(await cutOff(page, "#moves li:last-child button"), []);
  await table.press("First position");
  assert.deepEqual(await cutOff(page, "#moves li:first-child button"), []);
});

atTable("A flip and the squares' numbers outlast a reload and a lost connection", async (table) => {
  const page = await openGame(table);
  const corner = () => page.locator("#board .square").first().getAttribute("data-square");
  await table.begin({ choices: ["Checkers"] });
  await page.getByLabel("Number the squares").uncheck();
  await table.press("Flip");
  await page.reload();
  assert.equal(await corner(), "h1");
  assert.equal(await page.getByLabel("Number the squares").isChecked(), false);
  await reconnect(table);
  assert.equal(await corner(), "h1");

  await table.begin({ choices: ["Chess", "White"] });
  await table.seesOn("e1", "white king");
  assert.equal(await corner(), "a8");
});

atTable("The game's buttons have room for their words", async (table) => {
  await table.serve();
  const page = await table.open();
  await table.press("Best moves");
  await page.locator("#hints[aria-pressed=true]").waitFor();
  assert.deepEqual(await cutOff(page, "#undo, #hints, #draw, #resign"), []);
});
