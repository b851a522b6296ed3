/** @import { Scene } from "./types.js" */

/** Which way up the board is. The browser remembers that separately for each side that is played. */
export class Orientation {
  flipped = false;
  #key = "";

  /** @param {Scene} scene */
  follow({ owner, settings }) {
    const side = owner === "people" ? settings.people : "onlooker";
    const key = `flipped-${side}`;
    if (key === this.#key) return;
    this.#key = key;
    const kept = localStorage.getItem(key);
    this.flipped = kept ? kept === "on" : side === "black";
  }

  flip() {
    this.flipped = !this.flipped;
    if (this.#key) localStorage.setItem(this.#key, this.flipped ? "on" : "off");
  }
}
