import { find, html, part } from "./dom.js";

/** @param {string} text */
export function toast(text) {
  const toasts = part("toasts");
  const shown = html("p", {}, text);
  if (toasts.lastChild?.textContent === text) toasts.lastChild.remove();
  if (toasts.children.length >= 3) toasts.firstChild?.remove();
  toasts.append(shown);
  setTimeout(() => shown.remove(), 3000 + 40 * text.length);
}

export function closeDialogs() {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  document.querySelector("main")?.removeAttribute("inert");
}

/**
 * It is not modal, since that would put Stop out of reach.
 * @param {string} id
 */
export function openDialog(id) {
  closeDialogs();
  find(id, HTMLDialogElement).show();
  document.querySelector("main")?.setAttribute("inert", "");
}

for (const closer of document.querySelectorAll("[data-close]"))
  closer.addEventListener("click", closeDialogs);
addEventListener("keydown", (event) => {
  if (event.key === "Escape") closeDialogs();
});
