// A greyed-out control can still be focused, and pressing it shows why it is unavailable.

import { fill } from "./dom.js";
import { toast } from "./overlays.js";

/**
 * @param {HTMLElement} control
 * @param {string} reason A sentence. If it is empty, the control is enabled.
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
