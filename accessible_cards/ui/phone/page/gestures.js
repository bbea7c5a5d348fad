// While the page speaks for itself: swipe for the next thing, tap to hear one, and tap twice anywhere to choose.
import { wordsOf } from "./elements.js";
import { hush, interject, speaks, wakeSpeech } from "./speech.js";

export const LESSON =
  "Swipe right for the next card, button or line, and left to go back. Swipe down for the next part of the page, and up " +
  "for the last. Tap twice anywhere to choose. Tap with two fingers to hush me.";
const THINGS = "button, input, h1, h2:not(.unseen), p, li";
const SWIPE_PIXELS = 40;
const TAP_PIXELS = 15;
const DOUBLE_TAP_MS = 400;

/** Everything that is printed. */
function things() {
  const all = /** @type {HTMLElement[]} */ (Array.from(document.querySelectorAll(THINGS)));
  const there = all.filter((thing) => thing.offsetParent && !thing.closest("[aria-disabled], #voices, #brought"));
  return there.filter((thing) => thing instanceof HTMLInputElement || wordsOf(thing));
}

export function sayFocus() {
  const thing = document.activeElement;
  if (thing instanceof HTMLInputElement && thing.labels) return interject(`${wordsOf(thing.labels[0])}. Text box.`);
  if (!(thing instanceof HTMLElement) || !thing.matches(THINGS)) return;
  const marked = thing.getAttribute("aria-pressed") === "true" ? ", marked" : "";
  const words = wordsOf(thing) + marked + (thing.hasAttribute("aria-disabled") ? ", not just now" : "");
  interject(/[.?!]$/.test(words) ? words : `${words}.`);
}

/** @param {HTMLElement} thing */
function visit(thing) {
  if (thing.tabIndex < 0) thing.tabIndex = -1;
  thing.focus();
  sayFocus();
}

/** From a heading, the next thing is the first under it. @param {number} way */
export function moveFocus(way) {
  const all = things();
  const here = document.activeElement || document.body;
  const place = all.findIndex((thing) => thing === here);
  const after = all.findIndex((thing) => here.compareDocumentPosition(thing) & Node.DOCUMENT_POSITION_FOLLOWING);
  const target = place >= 0 ? place + way : Math.max(after, 0) - (way < 0 ? 1 : 0);
  const thing = all[Math.min(Math.max(target, 0), all.length - 1)];
  if (thing) visit(thing);
}

/** Past the rest of a long hand, to the next part of the page. News is entered at its latest. @param {number} way */
function movePart(way) {
  /** @param {Element | null | undefined} thing */
  const partOf = (thing) => thing && thing.closest("[data-part]");
  const all = things();
  const parts = [...new Set(all.map(partOf))].filter(Boolean);
  const place = parts.indexOf(partOf(document.activeElement));
  if (place < 0) return moveFocus(way);
  const part = parts[place + way] || parts[place];
  const within = all.filter((thing) => partOf(thing) === part);
  visit(within[part && part.id === "happening" ? within.length - 1 : 0]);
}

/** @param {() => void} turnSpeechOn For a double tap with two fingers, which is the way back by ear. */
export function watchGestures(turnSpeechOn) {
  let start = { x: 0, y: 0, fingers: 0 };
  let firstTap = 0;
  let twoFingersAt = -Infinity;

  document.addEventListener("touchstart", (event) => {
    start = { x: event.touches[0].clientX, y: event.touches[0].clientY, fingers: event.touches.length };
  });
  // Older iPhones would scroll, whatever the style says.
  document.addEventListener("touchmove", (event) => {
    if (speaks() && start.fingers === 1 && event.cancelable) event.preventDefault();
  }, { passive: false });
  document.addEventListener("touchend", (event) => {
    if (event.touches.length) return;
    if (start.fingers > 1) {
      const twice = event.timeStamp - twoFingersAt < 2 * DOUBLE_TAP_MS;
      const still = Array.from(event.changedTouches).some((each) => Math.abs(each.clientY - start.y) < SWIPE_PIXELS);
      twoFingersAt = still ? event.timeStamp : -Infinity;
      return speaks() ? wakeSpeech() || hush() : twice && still && turnSpeechOn();
    }
    if (!speaks()) return;
    // Otherwise the tap would lay whichever card lay under the finger.
    if (event.cancelable) event.preventDefault();
    if (wakeSpeech()) return;
    const across = event.changedTouches[0].clientX - start.x;
    const down = event.changedTouches[0].clientY - start.y;
    if (Math.abs(across) > Math.max(SWIPE_PIXELS, Math.abs(down))) return moveFocus(Math.sign(across));
    if (Math.abs(down) > SWIPE_PIXELS) return movePart(Math.sign(down));
    if (Math.hypot(across, down) > TAP_PIXELS) return;
    if (firstTap) {
      clearTimeout(firstTap);
      firstTap = 0;
      return choose();
    }
    const touched = event.target instanceof Element ? event.target.closest(`${THINGS}, label`) : null;
    firstTap = setTimeout(() => {
      firstTap = 0;
      const thing = touched instanceof HTMLLabelElement ? touched.control : touched;
      if (thing instanceof HTMLElement) visit(thing);
    }, DOUBLE_TAP_MS);
    // iOS lets speech start only inside a tap.
    if (!speechSynthesis.speaking) speechSynthesis.speak(new SpeechSynthesisUtterance(""));
  }, { passive: false });
  for (const name of ["click", "keydown"]) document.addEventListener(name, wakeSpeech, true);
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
    interject("That is nothing to choose. Swipe right or left.");
  }
}
