// The second half of a double tap is no choice: it would land on whatever the first had brought up, or repeat a move.

const DOUBLE_TAP_MS = 400;

/** A `light` button, such as a digit or a card that is only marked, moves nothing. Another tap may follow at once. */
export function guardTaps() {
  let lastAt = -Infinity;
  /** @type {Element | null} */
  let light = null;
  document.addEventListener("click", (event) => {
    const button = event.target instanceof Element && event.target.closest("button");
    if (!button) return;
    const soon = event.timeStamp - lastAt < DOUBLE_TAP_MS;
    // Enter in a text box presses its form's button.
    if (button.closest("form") && event.detail === 0) return;
    const unmarks = button === light && button.hasAttribute("aria-pressed");
    lastAt = event.timeStamp;
    if (soon && (!light || unmarks) && !button.closest("form")) {
      event.stopPropagation();
      event.preventDefault();
    } else {
      light = button.classList.contains("light") ? button : null;
    }
  }, true);
}
