// A browser drops the keyboard's focus when the element that has it is removed, hidden or disabled.

/** @param {HTMLElement} element */
const canHoldFocus = (element) =>
  element.getClientRects().length > 0 && !element.matches(":disabled, [inert], [inert] *");

/** The focused element, followed by its ancestors. */
export function focusedPlace() {
  const place = [];
  let node = document.activeElement;
  for (; node instanceof HTMLElement && node !== document.body; node = node.parentElement)
    place.push(node);
  return place;
}

/**
 * Focuses the element again, or else its nearest visible ancestor. It never picks another button,
 * because a second Enter would press that before the person had read it.
 * @param {HTMLElement[]} place
 */
export function focusAgain(place) {
  const nearest = place.find(canHoldFocus);
  if (!nearest) return;
  if (nearest !== place[0]) nearest.tabIndex = -1;
  nearest.focus({ preventScroll: true });
}

let lastPlace = focusedPlace();
addEventListener("focusin", () => (lastPlace = focusedPlace()));

new MutationObserver((changes) => {
  const [last] = lastPlace;
  if (!last || ![last, document.body].some((node) => node === document.activeElement)) return;
  const moved = changes.some(({ removedNodes }) =>
    [...removedNodes].some((node) => node.contains(last)),
  );
  if (moved || !canHoldFocus(last)) focusAgain(lastPlace);
}).observe(document.body, {
  subtree: true,
  childList: true,
  attributeFilter: ["hidden", "disabled", "open"],
});
