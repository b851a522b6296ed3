// A stand-in for Lichess's Board API, on loopback. It keeps one game, and an opponent who plays from
// a list. It knows whose turn it is, but not the rules.

import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";

export const token = "lip_StandInToken0123456789";
const id = "Game1234";
const us = { id: "robot", name: "Robot", rating: 1500 };

/** Each message that was sent and each route that was called, as a claim in TypeScript. */
const claims = new Set();

/** Throws unless all of those hold by the types that Lichess publishes with its API. */
export function checkAgainstSchemas() {
  const modules = fileURLToPath(new URL("../../node_modules/", import.meta.url));
  const folder = mkdtempSync(join(tmpdir(), "ajeeb-"));
  const types = JSON.stringify(join(modules, "@lichess-org/types/lichess-api"));
  const lines = [`import type { components, paths } from ${types};`, ...claims];
  writeFileSync(join(folder, "claims.ts"), lines.join("\n"));
  try {
    const options = ["--noEmit", "--strict", "--skipLibCheck", "claims.ts"];
    execFileSync(join(modules, ".bin/tsc"), options, { cwd: folder, stdio: "inherit" });
  } finally {
    rmSync(folder, { recursive: true });
  }
  return claims.size;
}

function write(response, schema, message) {
  claims.add(`(${JSON.stringify(message)}) satisfies components["schemas"]["${schema}"];`);
  response.write(`${JSON.stringify(message)}\n`);
}

function reply(response, status, schema, message, headers = {}) {
  response.writeHead(status, { "Content-Type": "application/json", ...headers });
  write(response, schema, message);
  response.end();
}

const succeed = (response) => reply(response, 200, "Ok", { ok: true });
const refuse = (response, error, status = 400, headers = {}) =>
  reply(response, status, "Error", { error }, headers);

export class Lichess {
  opponent = { id: "mary", name: "Mary", rating: 1650 };
  side = "white";
  variant = "standard";
  initialFen = "startpos";
  /** The opponent's moves. With none left, the opponent thinks for ever. */
  replies = [];
  /** The game ends so once it has this many plies. */
  ending = { plies: Infinity };
  /** Whether a seek or a challenge is taken at once. */
  pairs = true;
  /** What happens to the next moves that come: "refused", "429", "unanswered", "forgotten" or "lost". */
  faults = [];
  /** Each POST, as "path?form". */
  posts = [];
  /** How often the game's stream has been opened. */
  streamsOpened = 0;
  /** While this is set, the game's stream is refused with that status. */
  outage = 0;
  seeking = false;
  state;

  #events = new Set();
  #games = new Set();
  #challenges = [];
  #server = createServer((request, response) => this.#serve(request, response));

  async start() {
    await once(this.#server.listen(0, "127.0.0.1"), "listening");
    this.url = `http://127.0.0.1:${this.#server.address().port}`;
    return this;
  }

  stop() {
    this.#server.close();
    this.#server.closeAllConnections();
  }

  /** The moves that have been posted, in order. */
  get movesPosted() {
    return this.posts.flatMap((post) => post.match(/\/move\/(\w+)/)?.[1] ?? []);
  }

  cutStreams() {
    for (const stream of [...this.#events, ...this.#games]) stream.destroy();
  }

  begin() {
    const times = { wtime: 600_000, btime: 600_000, winc: 5000, binc: 5000 };
    this.state = { type: "gameState", moves: "", ...times, status: "started" };
    this.#challenges = [];
    for (const stream of this.#events) this.#announceGame(stream);
    this.answer();
  }

  challenge() {
    this.#challenges.push(this.#challengeBetween(this.opponent, us));
    for (const stream of this.#events) this.#announceChallenges(stream);
  }

  update(changes) {
    Object.assign(this.state, changes);
    for (const stream of this.#games) write(stream, "GameStateEvent", this.state);
    if (this.state.status !== "started") for (const stream of this.#games) stream.end();
  }

  say(room, words) {
    const line = { type: "chatLine", room, username: this.opponent.name, text: words };
    for (const stream of this.#games) write(stream, "ChatLineEvent", line);
  }

  leave() {
    const gone = { type: "opponentGone", gone: true, claimWinInSeconds: 0 };
    for (const stream of this.#games) write(stream, "OpponentGoneEvent", gone);
  }

  /** Has the opponent move, if it is their turn. */
  answer() {
    if (!this.#isOurTurn && this.state.status === "started" && this.replies.length > 0)
      this.#play(this.replies.shift());
  }

  get #plies() {
    return this.state.moves.split(" ").filter(Boolean).length;
  }

  get #isOurTurn() {
    return (this.#plies % 2 === 0) === (this.side === "white");
  }

  #play(move) {
    const { plies, ...ending } = this.ending;
    const clock = this.#plies % 2 === 0 ? "wtime" : "btime";
    const moves = `${this.state.moves} ${move}`.trim();
    this.update({
      moves,
      [clock]: this.state[clock] - 60_000,
      ...(this.#plies + 1 === plies && ending),
    });
  }

  #challengeBetween(challenger, destUser) {
    const timeControl = { type: "clock", limit: 180, increment: 2, show: "3+2" };
    const terms = {
      variant: { key: "standard", name: "Standard" },
      rated: false,
      speed: "blitz",
      timeControl,
      color: "random",
    };
    return {
      id,
      url: `${this.url}/${id}`,
      status: "created",
      challenger,
      destUser,
      ...terms,
      perf: { icon: "", name: "Blitz" },
    };
  }

  #announceChallenges(stream) {
    for (const challenge of this.#challenges)
      write(stream, "ChallengeEvent", { type: "challenge", challenge, compat: { board: true } });
  }

  #announceGame(stream) {
    const game = {
      fullId: `${id}abcd`,
      gameId: id,
      color: this.side,
      speed: "rapid",
      variant: { key: this.variant, name: this.variant },
    };
    if (this.state?.status === "started")
      write(stream, "GameStartEvent", { type: "gameStart", game });
  }

  #open(response, streams = new Set()) {
    response.writeHead(200, { "Content-Type": "application/x-ndjson" }).flushHeaders();
    streams.add(response);
    const keepAlive = setInterval(() => response.writableEnded || response.write("\n"), 7000);
    response.on("close", () => {
      clearInterval(keepAlive);
      streams.delete(response);
    });
  }

  #streamGame(response) {
    if (!this.state) return reply(response, 404, "NotFound", { error: "Not found." });
    ++this.streamsOpened;
    if (this.outage) return refuse(response, "Not now", this.outage);
    this.#open(response, this.#games);
    const [white, black] = this.side === "white" ? [us, this.opponent] : [this.opponent, us];
    const terms = {
      variant: { key: this.variant, name: this.variant },
      clock: { initial: 600_000, increment: 5000 },
      speed: "rapid",
      perf: { name: "Rapid" },
      rated: false,
    };
    write(response, "GameFullEvent", {
      type: "gameFull",
      id,
      ...terms,
      createdAt: 1,
      white,
      black,
      initialFen: this.initialFen,
      state: this.state,
    });
    if (this.state.status !== "started") response.end();
  }

  #takeMove(response, move) {
    const fault = this.faults.shift();
    if (fault === "lost") return response.destroy();
    if (fault === "forgotten") return succeed(response);
    if (fault === "429") return refuse(response, "Too many requests", 429, { "Retry-After": "1" });
    if (fault === "refused" || !this.#isOurTurn) return refuse(response, `Not your move, ${token}`);
    if (fault === "unanswered") this.cutStreams();
    this.#play(move);
    if (fault === "unanswered") response.destroy();
    else succeed(response);
    this.answer();
  }

  #routes(response) {
    const [ours, theirs] = this.side === "white" ? ["wdraw", "bdraw"] : ["bdraw", "wdraw"];
    const other = this.side === "white" ? "black" : "white";
    const change = (changes) => {
      succeed(response);
      this.update(changes);
    };
    return {
      "get /api/account": () =>
        reply(response, 200, "UserExtended", {
          id: us.id,
          username: us.name,
          url: `${this.url}/@/robot`,
        }),
      "get /api/stream/event": () => {
        this.#open(response, this.#events);
        this.#announceChallenges(response);
        this.#announceGame(response);
      },
      "post /api/board/seek": () => {
        this.#open(response);
        this.seeking = true;
        response.on("close", () => (this.seeking = false));
        if (!this.pairs) return;
        this.begin();
        response.end();
      },
      "post /api/challenge/{username}": () => {
        this.#open(response);
        write(response, "ChallengeJson", this.#challengeBetween(us, this.opponent));
        response.end(JSON.stringify({ done: this.pairs ? "accepted" : "declined" }));
        if (this.pairs) this.begin();
      },
      "post /api/challenge/{challengeId}/accept": () => {
        succeed(response);
        this.begin();
      },
      "post /api/challenge/{challengeId}/decline": () => succeed(response),
      "get /api/board/game/stream/{gameId}": () => this.#streamGame(response),
      "post /api/board/game/{gameId}/move/{move}": (_, move) => this.#takeMove(response, move),
      "post /api/board/game/{gameId}/draw/{accept}": (_, accept) => {
        if (accept === "no") change({ [theirs]: false });
        else change(this.state[theirs] ? { status: "draw" } : { [ours]: true });
      },
      "post /api/board/game/{gameId}/resign": () => change({ status: "resign", winner: other }),
      "post /api/board/game/{gameId}/abort": () => change({ status: "aborted" }),
      "post /api/board/game/{gameId}/claim-victory": () =>
        change({ status: "timeout", winner: this.side }),
    };
  }

  async #serve(request, response) {
    const form = await text(request);
    if (request.headers.authorization !== `Bearer ${token}`)
      return refuse(response, "No such token", 401);
    if (request.method === "POST") this.posts.push(request.url + (form && `?${form}`));
    for (const [route, handle] of Object.entries(this.#routes(response))) {
      const [method, path] = route.split(" ");
      const match = request.url.match(`^${path.replace(/\{\w+\}/g, "([^/]+)")}$`);
      if (!match || method !== request.method.toLowerCase()) continue;
      const operation = `paths["${path}"]["${method}"]`;
      claims.add(`({}) as ${operation} satisfies object;`);
      if (form) {
        const fields = [...new URLSearchParams(form)].map(([name, value]) => `"${name}": ${value}`);
        claims.add(
          `({${fields}}) satisfies NonNullable<${operation}["requestBody"]>["content"]["application/x-www-form-urlencoded"];`,
        );
      }
      return handle(...match.slice(1));
    }
    return reply(response, 404, "NotFound", { error: "Not found." });
  }
}
