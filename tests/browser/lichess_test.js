import assert from "node:assert/strict";
import { once } from "node:events";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { checkAgainstSchemas, Lichess, token } from "./lichess_stand_in.js";
import { atTable, until } from "./table.js";

const scholarsMate = { ours: ["e2e4", "f1c4", "d1h5", "h5f7"], theirs: ["e7e5", "b8c6", "g8f6"] };
const mated = { plies: 7, status: "mate", winner: "white" };

/** The body is given the options that lead to the stand-in. */
function online(name, body) {
  atTable(name, async (table) => {
    const lichess = await new Lichess().start();
    const config = table.write(
      "online.conf",
      `lichess-token = ${token}\nlichess-url = ${lichess.url}/\n`,
    );
    try {
      await body(table, lichess, ["--config", config]);
    } finally {
      lichess.stop();
    }
    const files = readdirSync(table.folder, { recursive: true }).filter((file) =>
      /\.(json|log|pgn)$/.test(file),
    );
    for (const file of files)
      assert.ok(!readFileSync(join(table.folder, file), "utf8").includes(token), file);
  });
}

/** `ajeeb-bridge lichess`, with the test at its console. */
function playAtConsole(table, ...words) {
  const program = table.spawn("lichess", ...words);
  const terminal = { program, said: "", ended: once(program, "close") };
  for (const stream of [program.stdout, program.stderr])
    stream.on("data", (text) => (terminal.said += text));
  terminal.type = (...lines) => program.stdin.write(lines.map((line) => `${line}\n`).join(""));
  terminal.hears = (text) =>
    until(
      () => terminal.said.includes(text),
      () => `${text} in ${terminal.said}`,
    );
  terminal.endsWith = async (status, text) => {
    assert.equal((await terminal.ended)[0], status, terminal.said);
    assert.ok(terminal.said.includes(text) && !terminal.said.includes(token), terminal.said);
  };
  return terminal;
}

const pastGames = (table) => JSON.parse(table.run("games", "--json"));

online(
  "A whole game goes through the simulated arm and sensor, with the stream cut",
  async (table, lichess, options) => {
    lichess.opponent.name = "<img src=x onerror=alert(1)>";
    lichess.replies = scholarsMate.theirs.slice(0, 1);
    lichess.ending = mated;
    await table.serve("--sensor", "sim", ...options);
    const page = await table.open();
    const heard = [];
    page.on("websocket", (socket) =>
      socket.on("framereceived", ({ payload }) => heard.push(payload)),
    );
    await page.reload();
    const moveOnBoard = async (move) => {
      await table.sees("#status", "Your move");
      await until(() => {
        const { fen, board, sensor, arm } = table.status();
        return fen.startsWith(board) && sensor === "ready" && arm === "idle";
      });
      await page.locator(`#sensor-picture .white[data-square=${move.slice(0, 2)}]`).click();
      await table.square(move.slice(2), "#sensor-picture").click();
      await until(() => lichess.movesPosted.includes(move));
    };
    await table.press("Best moves");
    await page.locator("#advice button").first().waitFor();
    await table.press("New game");
    await table.press("Play on Lichess");
    await table.sees("#lichess-state", "You are Robot");
    await page.locator("#lichess-clock").selectOption("10+5");
    await table.sees("#lichess-warning", "too slow for 10+5");
    await table.press("Seek a game");
    await table.sees("#far-player", "<img src=x onerror=alert(1)> (1650)");
    assert.deepEqual(lichess.posts, ["/api/board/seek?time=10&increment=5&rated=false"]);

    await moveOnBoard("e2e4");
    await table.seesOn("e5", "black pawn");
    await table.sees("#far-clock", "9:00");
    assert.equal(await page.locator("#advice").isVisible(), false);
    assert.equal(await page.locator("#hints").getAttribute("aria-disabled"), "true");
    assert.throws(() => table.run("review", table.write("a.pgn", "1. e4 *")), /fair play/);
    lichess.say("spectator", "play Qh5");
    lichess.say("player", "<b>good luck</b>\n\u001b[2J");
    await table.sees("#toasts", "says: <b>good luck</b>");
    assert.doesNotMatch(await page.locator("#toasts").innerText(), /Qh5/);

    // The opponent moves while the stream is down.
    await moveOnBoard("f1c4");
    lichess.cutStreams();
    lichess.replies = scholarsMate.theirs.slice(1);
    lichess.answer();
    await table.seesOn("c6", "black knight");
    await moveOnBoard("d1h5");
    await table.seesOn("f6", "black knight");
    await moveOnBoard("h5f7");
    await table.sees("#status", "White wins by checkmate");
    await page.locator("#review").waitFor();
    assert.deepEqual(lichess.movesPosted, scholarsMate.ours);
    assert.ok(lichess.streamsOpened >= 2);
    assert.equal(table.status().board, "r1bqkb1r/pppp1Qpp/2n2n2/4p3/2B1P3/8/PPPP1PPP/RNB1K1NR");
    assert.ok(heard.length > 0 && !heard.join().includes(token));
    await until(() => pastGames(table)[0].result === "1-0");
  },
);

online("A move is sent again only if the server lacks it", async (table, lichess, options) => {
  Object.assign(lichess, { replies: [...scholarsMate.theirs], ending: mated });
  lichess.faults = ["unanswered", "429", "", "lost", "", "refused"];
  const terminal = playAtConsole(table, "--seek", "15+10", ...options);
  terminal.type("hint", "review", "e4", "undo", "new", "Bc4", "Qh5", "a3");
  await terminal.hears("Lichess has refused your move: Not your move, *.");
  await until(() => table.status().fen.includes(" w "));
  terminal.type("Qxf7#");
  await terminal.endsWith(0, "white wins by checkmate");
  assert.deepEqual(lichess.movesPosted, ["e2e4", "f1c4", "f1c4", "d1h5", "d1h5", "a2a3", "h5f7"]);
  assert.equal(terminal.said.match(/fair play/g).length, 2);
  assert.match(terminal.said, /cannot be taken back[^]*Finish it or resign/);
  assert.equal(table.status().board, table.status().fen.split(" ")[0]);
  assert.deepEqual(
    pastGames(table).map(({ black, plies }) => [black, plies]),
    [["Mary", 7]],
  );
});

online("An outage neither ends the game nor brings help back", async (table, lichess, options) => {
  Object.assign(lichess, { replies: ["e7e5"], faults: ["", "forgotten"] });
  const terminal = playAtConsole(table, "--seek", "15+10", ...options);
  terminal.type("e4");
  await terminal.hears("1... e5");
  lichess.outage = 408;
  lichess.cutStreams();
  await until(() => lichess.streamsOpened > 2);
  assert.throws(
    () => table.run("replay", table.write("a.pgn", "1. d4 *"), "--replace"),
    /Finish it or resign/,
  );
  lichess.outage = 0;
  terminal.type("Nf3");
  await until(() => lichess.state.moves === "e2e4 e7e5 g1f3");
  terminal.program.kill("SIGINT");
  await terminal.endsWith(0, "goes on at Lichess");
  assert.throws(() => table.run("review", pastGames(table)[0].file), /has not ended/);
});

online("A bridge that is killed goes on with its game", async (table, lichess, options) => {
  Object.assign(lichess, { side: "black", replies: ["f2f3"] });
  lichess.ending = { plies: 4, status: "mate", winner: "black" };
  lichess.faults = Array(100).fill("lost");
  const first = playAtConsole(
    table,
    "--challenge",
    "Mary",
    "--clock",
    "3+2",
    "--rated",
    ...options,
  );
  await first.hears("too slow for 3+2");
  first.type("e5");
  await until(
    () =>
      lichess.movesPosted.length > 0 &&
      readFileSync(join(table.folder, "state.json"), "utf8").includes("e7e5"),
  );
  first.program.kill("SIGKILL");
  await first.ended;
  assert.equal(
    lichess.posts[0],
    "/api/challenge/Mary?clock.limit=180&clock.increment=2&rated=true&keepAliveStream=true",
  );

  // This time the server has the move, and the bridge is killed before it hears the answer.
  lichess.faults = [];
  const second = playAtConsole(table, ...options);
  await until(() => lichess.state.moves === "f2f3 e7e5");
  second.program.kill("SIGKILL");
  await second.ended;
  Object.assign(lichess, { posts: [], replies: ["g2g4"] });
  lichess.answer();

  const third = playAtConsole(table, ...options);
  third.type("Qh4");
  third.program.stdin.end();
  await third.endsWith(0, "black wins by checkmate");
  assert.deepEqual(lichess.movesPosted, ["d8h4"]);
  assert.deepEqual(
    pastGames(table).map(({ result, plies }) => [result, plies]),
    [["0-1", 4]],
  );
});

online(
  "Draws are offered and answered, and a challenge is accepted",
  async (table, lichess, options) => {
    lichess.replies = ["e7e5"];
    const terminal = playAtConsole(table, "--accept", ...options);
    await terminal.hears("Waiting for a challenge");
    lichess.challenge();
    terminal.type("e4", "draw");
    await until(() => lichess.state?.wdraw);
    lichess.update({ wdraw: false, bdraw: true });
    await terminal.hears("Black offers a draw");
    terminal.type("no");
    await until(() => !lichess.state.bdraw);
    terminal.said = "";
    lichess.update({ bdraw: true });
    await terminal.hears("Black offers a draw");
    terminal.type("yes");
    await terminal.endsWith(0, "a draw by agreement");
  },
);

online(
  "A game ends by resignation, by abort, or when the opponent has left",
  async (table, lichess, options) => {
    for (const [lines, result] of [
      [["resign"], "the game is aborted"],
      [["e4", "resign"], "black wins by resignation"],
      [["e4", "Nf3"], "white wins by abandonment"],
    ]) {
      lichess.replies = ["e7e5"];
      const terminal = playAtConsole(table, "--seek", "10+0", "--port", "none", ...options);
      terminal.type(...lines);
      if (!lines.includes("resign")) await terminal.hears("1... e5").then(() => lichess.leave());
      await terminal.endsWith(0, result);
      assert.doesNotMatch(terminal.said, /too slow/);
    }
  },
);

online(
  "A game begun elsewhere is taken up, and Chess960 castles onto the rook",
  async (table, lichess, options) => {
    await playAtConsole(table, ...options).endsWith(1, "no game is in progress");
    Object.assign(lichess, {
      variant: "chess960",
      initialFen: "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQK2R w KQkq - 0 1",
    });
    lichess.ending = { plies: 1, status: "outoftime", winner: "white" };
    lichess.begin();
    const terminal = playAtConsole(table, ...options);
    terminal.type("O-O");
    await terminal.endsWith(0, "white wins by time forfeit");
    assert.deepEqual(lichess.movesPosted, ["e1h1"]);
  },
);

online("No seek outlasts the one who made it", async (table, lichess, options) => {
  lichess.pairs = false;
  await table.serve(...options);
  const terminal = playAtConsole(table, "--seek", "10+5");
  await until(() => lichess.seeking);
  terminal.program.kill("SIGKILL");
  await until(() => !lichess.seeking);
  await playAtConsole(table, "--challenge", "Mary").endsWith(1, "the challenge was declined");
});

online(
  "The page lists a challenge, and closes a review once the game begins",
  async (table, lichess, options) => {
    await table.serve(...options);
    const page = await table.open();
    await table.click("e2", "e4");
    await page.locator("#moves button").nth(1).waitFor();
    const review = await table.open();
    await review.goto(`http://${table.address}/review.html?review`);
    await review.locator("#tally tr").first().waitFor();
    table.page = page;
    await table.press("New game");
    await table.press("Play on Lichess");
    lichess.challenge();
    await table.sees("#challenges", "Mary (1650) challenges you: 3+2, casual");
    await table.press("Accept");
    await table.sees("#far-player", "Mary");
    await review.getByText("Reviews are not available").waitFor();
    assert.equal(await review.locator("#graph").isVisible(), false);
    await review.close();
  },
);

online("The deadline for the first move is shown and spoken", async (table, lichess, options) => {
  const voice = table.write("espeak-ng", `#!/bin/sh\necho "$2" >> "$0.heard"\n`);
  table.environment = { PATH: `${table.folder}:${process.env.PATH}` };
  const heard = () => (existsSync(`${voice}.heard`) ? readFileSync(`${voice}.heard`, "utf8") : "");
  Object.assign(lichess, { side: "black", millisToMove: 500_000 });
  await table.serve("--speak", "--port", "none", ...options);
  const page = await table.open();
  const terminal = playAtConsole(table, "--seek", "15+10");
  await table.sees("#status", "Mary is thinking");
  assert.equal(await page.locator("#deadline").isVisible(), false);
  lichess.replies = ["e2e4"];
  lichess.answer();
  await table.sees("#deadline", /first move within 4\d\d s, or Lichess aborts/);
  await terminal.hears("Make your first move within 500 seconds");
  await until(() => heard().includes("Make your first move within 500 seconds"), heard);

  lichess.millisToMove = 0;
  lichess.update({});
  await table.sees("#deadline", "within 0 s");
  await table.click("e7", "e5");
  await page.locator("#deadline").waitFor({ state: "hidden" });
});

online("A game that the arm is too slow for is refused", async (table, lichess, options) => {
  const slowly = (...words) => playAtConsole(table, "--arm-speed", "50", ...words, ...options);
  await slowly("--seek", "10+5").endsWith(1, "allows 30 seconds for your first move");
  await slowly("--challenge", "Mary", "--clock", "3+0").endsWith(1, "use up your clock");
  assert.deepEqual(lichess.posts, []);

  // The arm is too slow for the first, and no real board may play the second.
  lichess.challenge({ limit: 180, increment: 0, id: "Blitz123" });
  lichess.challenge({ limit: 60, increment: 0, id: "Bullet12" });
  const terminal = slowly("--accept");
  await terminal.hears("too slow for this game of 3+0");
  lichess.challenge({ limit: 1800, increment: 20 });
  await terminal.hears("you play white");
  assert.deepEqual(lichess.posts, ["/api/challenge/Game1001/accept"]);
});

online("A bullet challenge that was waiting is not accepted", async (table, lichess, options) => {
  lichess.challenge({ limit: 60, increment: 0, id: "Bullet12" });
  lichess.challenge();
  await playAtConsole(table, "--accept", "--port", "none", ...options).hears("you play white");
  assert.deepEqual(lichess.posts, ["/api/challenge/Game1001/accept"]);
});

online(
  "The page plays Lichess's computer, says when a move is unsent, and takes a rematch",
  async (table, lichess, options) => {
    const mary = lichess.opponent;
    await table.serve("--port", "none", ...options);
    const page = await table.open();
    await table.press("New game");
    await table.press("Play on Lichess");
    await page.getByLabel("The computer's level").selectOption("3");
    await table.press("Play Lichess's computer");
    await table.sees("#far-player", "Lichess's engine, level 3");
    assert.deepEqual(lichess.posts, [
      "/api/challenge/ai?level=3&clock.limit=900&clock.increment=10",
    ]);

    lichess.outage = 503;
    lichess.cutStreams();
    await table.sees("#status", "Not connected to Lichess");
    await table.click("e2", "e4");
    await table.sees("#status", "Your move has not been sent yet");
    lichess.outage = 0;
    await table.sees("#status", "is thinking");
    assert.equal(lichess.state.moves, "e2e4");

    lichess.update({ status: "resign", winner: "white" });
    await until(() => lichess.isListenedTo);
    lichess.opponent = mary;
    lichess.offerRematch();
    await table.sees("#questions", "Mary (1650) offers a rematch: 10+5");
    lichess.cutStreams();
    await table.press("Accept");
    await table.sees("#far-player", "Mary");
    await table.sees("#deadline", "first move");
  },
);

online("The win is claimed once, and not on our own turn", async (table, lichess, options) => {
  lichess.replies = ["e7e5"];
  const terminal = playAtConsole(table, "--computer", "8", "--port", "none", ...options);
  terminal.type("e4");
  await terminal.hears("1... e5");
  lichess.leave();
  await until(() => lichess.timesSaidGone >= 4);
  terminal.type("Nf3");
  await terminal.endsWith(0, "white wins by abandonment");
  assert.equal(lichess.posts.filter((post) => post.endsWith("claim-victory")).length, 1);
  assert.equal(terminal.said.match(/has left/g).length, 1);
});

online("A second seek waits until the first is dropped", async (table, lichess, options) => {
  lichess.pairs = false;
  const seek = () => playAtConsole(table, "--seek", "10+5", "--port", "none", ...options);
  const first = seek();
  await until(() => lichess.seeking);
  first.program.kill("SIGINT");
  await first.ended;
  lichess.pairs = true;
  await seek().hears("you play white");
  assert.equal(lichess.seeksRefused, 0);
});

online(
  "What cannot work is refused, and no message repeats the token",
  async (table, lichess, options) => {
    const refused = (status, text, ...words) =>
      playAtConsole(table, ...words).endsWith(status, text);
    await refused(1, "needs a token", "--accept");
    await refused(2, "rapid or slower", "--seek", "3+2", ...options);
    await refused(2, "not a valid Lichess user name", "--challenge", "../account", ...options);
    await refused(2, "cannot be rated", "--computer", "1", "--rated", ...options);
    await refused(2, "1 to 8", "--computer", "9", ...options);
    await refused(2, "only one of", "--accept", "--seek", "10+0", ...options);
    await refused(2, "other users can read", "--lichess-token", token);
    await refused(2, "https://", "--lichess-url", "http://example.invalid", ...options);
    for (const line of [`lichess-token ${token}`, token, `${token} = 1`])
      await refused(1, "line 1", "--config", table.write("bad.conf", line));
    const wrong = table.write("wrong.conf", "lichess-token = lip_wrong");
    await refused(
      1,
      "does not accept the token",
      "--accept",
      "--lichess-url",
      lichess.url,
      "--config",
      wrong,
    );
    assert.deepEqual(lichess.posts, []);
  },
);

test("All that the stand-in has said and been asked fits the API's own types", () => {
  assert.ok(checkAgainstSchemas() > 50);
});
