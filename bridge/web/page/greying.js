// A greyed control stays within reach of the keyboard, and says why it is grey when it is pressed.

import { fill } from "./dom.js";
import { toast } from "./overlays.js";

/**
 * @param {HTMLElement} control
 * @param {string} reason A sentence. With none, the control works.
 */
export function greyOut(control, reason) {
  fill(control, { "aria-disabled": reason !== "", "aria-description": reason });
}

addEventListener(
  "click",
  (event) => {
    const grey = event.target instanceof Element && event.target.closest("[aria-disabled=true]");
    if (!grey) return;
    event.preventDefault();
    event.stopPropagation();
    toast(grey.getAttribute("aria-description") ?? "");
  },
  { capture: true },
);
