// While the page speaks for itself: swipe for the next thing, tap to hear one, and tap twice anywhere to choose.
import { hush, interject, speaks } from "./speech.js";

const SWIPE_PIXELS = 40;
const TAP_PIXELS = 15;
const DOUBLE_TAP_MS = 400;

function controls() {
  const all = /** @type {HTMLElement[]} */ ([...document.querySelectorAll("button, input")]);
  return all.filter((control) => control.offsetParent);
}

/** @param {Element} control */
export function sayControl(control) {
  if (control instanceof HTMLInputElement) return interject(`${control.labels?.[0].textContent}. Text box.`);
  if (!(control instanceof HTMLButtonElement)) return;
  const marked = control.getAttribute("aria-pressed") === "true" ? ", marked" : "";
  const dimmed = control.getAttribute("aria-disabled") ? ", not just now" : "";
  interject(`${(control.lastElementChild ?? control).textContent}${marked}${dimmed}.`);
}

/** @param {HTMLElement} control */
function visit(control) {
  control.focus();
  sayControl(control);
}

/** From a heading, the next thing is the first under it. @param {number} way */
export function moveFocus(way) {
  const all = controls();
  const here = document.activeElement ?? document.body;
  const place = all.findIndex((control) => control === here);
  const after = all.findIndex((control) => here.compareDocumentPosition(control) & Node.DOCUMENT_POSITION_FOLLOWING);
  const target = place >= 0 ? place + way : Math.max(after, 0) - (way < 0 ? 1 : 0);
  const control = all[Math.min(Math.max(target, 0), all.length - 1)];
  if (control) visit(control);
}

/** Past the rest of a long hand, to the first thing in the next part of the page. @param {number} way */
function movePart(way) {
  const firsts = controls().filter((control, place, all) => control.parentElement !== all[place - 1]?.parentElement);
  const place = firsts.findIndex((control) => control.parentElement === document.activeElement?.parentElement);
  if (place < 0) return moveFocus(way);
  visit(firsts[place + way] ?? firsts[place]);
}

export function watchGestures() {
  let start = { x: 0, y: 0, fingers: 0 };
  let firstTap = 0;

  document.addEventListener("touchstart", (event) => {
    start = { x: event.touches[0].clientX, y: event.touches[0].clientY, fingers: event.touches.length };
  });
  document.addEventListener("touchend", (event) => {
    if (!speaks() || event.touches.length) return;
    if (start.fingers > 1) return hush();
    const across = event.changedTouches[0].clientX - start.x;
    const down = event.changedTouches[0].clientY - start.y;
    if (Math.abs(across) > Math.max(SWIPE_PIXELS, Math.abs(down))) return moveFocus(Math.sign(across));
    if (Math.abs(down) > SWIPE_PIXELS) return movePart(Math.sign(down));
    if (Math.hypot(across, down) > TAP_PIXELS) return;
    // Otherwise the tap would lay whichever card lay under the finger.
    if (event.cancelable) event.preventDefault();
    if (firstTap) {
      clearTimeout(firstTap);
      firstTap = 0;
      return choose();
    }
    const touched = event.target instanceof Element ? event.target.closest("button, input") : null;
    firstTap = setTimeout(() => {
      firstTap = 0;
      if (touched instanceof HTMLElement) visit(touched);
    }, DOUBLE_TAP_MS);
    // iOS lets speech start only inside a tap.
    if (!speechSynthesis.speaking) speechSynthesis.speak(new SpeechSynthesisUtterance(""));
  }, { passive: false });
}

function choose() {
  const control = document.activeElement;
  if (control instanceof HTMLInputElement) {
    // A phone opens its keyboard only for a focus given inside a tap.
    control.blur();
    control.focus();
  } else if (control instanceof HTMLButtonElement && !control.getAttribute("aria-disabled")) {
    control.click();
  } else {
    interject("Swipe right or left first.");
  }
}
