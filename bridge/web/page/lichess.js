/** @import { GamePage } from "./game_page.js" */
/** @import { Actions, Challenge, Lobby, Message } from "./types.js" */
import { asSentence, button, find, html, part, redraw, setText } from "./dom.js";
import { closeDialogs, openDialog } from "./overlays.js";

const computerLevels = 8;

/** The dialog in which a game on Lichess is found. */
export class LichessDialog {
  #clock = find("lichess-clock", HTMLSelectElement);
  #user = find("lichess-user", HTMLInputElement);
  /** @type {Lobby | undefined} */
  #lobby;
  #ask;

  /** @param {GamePage} page */
  constructor({ ask }) {
    this.#ask = ask;
    button("new-online").onclick = () => {
      openDialog("lichess-dialog");
      if (this.#lobby?.has_token) ask("lobby");
    };
    this.#clock.onchange = this.#user.oninput = () => this.#drawTerms();
    button("lichess-resume").onclick = () => this.#find({ way: "resume" });
    const level = find("lichess-level", HTMLSelectElement);
    for (let each = 1; each <= computerLevels; ++each)
      level.add(new Option(`Level ${each}`, String(each)));
    button("lichess-computer").onclick = () =>
      this.#find({ way: "computer", level: Number(level.value), clock: this.#clock.value });
    part("lichess-form").onsubmit = (event) => {
      event.preventDefault();
      const name = this.#user.value.trim();
      const rated = find("lichess-rated", HTMLInputElement).checked;
      this.#find({ way: name ? "challenge" : "seek", name, clock: this.#clock.value, rated });
    };
  }

  /** @param {Message} message */
  onMessage({ scene }) {
    if (!scene) return;
    const { lobby, view } = scene;
    this.#lobby = lobby;
    part("lichess-help").hidden = lobby.has_token;
    part("lichess-terms").hidden = button("lichess-find").hidden = !lobby.has_token;
    part("lichess-ends").hidden = view.entries.length === 0 || view.result !== "";
    const account = lobby.account ? `You are ${lobby.account}.` : "Connecting…";
    const state = lobby.fault ? asSentence(lobby.fault) : lobby.activity || account;
    setText(part("lichess-state"), state);
    const clocks = lobby.clocks.map(({ clock }) => clock);
    redraw(this.#clock, clocks, () =>
      clocks.map((clock) => new Option(clock, clock, false, clock === "15+10")),
    );
    redraw(part("challenges"), lobby.challenges, () =>
      lobby.challenges.map((challenge) => this.#drawChallenge(challenge)),
    );
    this.#drawTerms();
  }

  #drawTerms() {
    const offer = this.#lobby?.clocks.find(({ clock }) => clock === this.#clock.value);
    const seeks = this.#user.value.trim() === "";
    setText(part("lichess-warning"), (seeks ? offer?.seek_warning : offer?.warning) ?? "");
    setText(button("lichess-find"), seeks ? "Seek a game" : "Challenge");
  }

  /** @param {Challenge} challenge */
  #drawChallenge({ id, from, terms, warning, refused }) {
    const accept = html("button", { type: "button", class: "primary" }, "Accept");
    accept.onclick = () => this.#find({ way: "accept", name: id });
    accept.hidden = refused;
    const decline = html("button", { type: "button" }, "Decline");
    decline.onclick = () => this.#ask("decline", { name: id });
    return html(
      "section",
      { class: "card" },
      html("p", {}, `${from} challenges you: ${terms}.`),
      html("p", { class: "caution" }, warning),
      html("p", { class: "row" }, accept, decline),
    );
  }

  /** @param {Actions["find"]} wanted */
  async #find(wanted) {
    if ((await this.#ask("find", wanted)).done) closeDialogs();
  }
}
