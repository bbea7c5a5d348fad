// One screen holds everything that matters. Where the text is too large for that, answers are brought to the eye.
import { byId, setText } from "./elements.js";

const FEWEST_EMS_ACROSS = 14;
const FEWEST_EMS_DOWN = 24;
const ANSWER_MS = 3000;
const CONTROLS = "#hand button, #doing button";

let touched = { at: -Infinity, y: 0, scrolled: 0 };
/** What was touched, and its part of the page, each with where it stood. @type {[Element, number][]} */
let anchors = [];

/** News above a control must not push it from under the finger. Safari would let it. */
export function holdStill() {
  const anchor = anchors.find(([element]) => element.getBoundingClientRect().height > 1);
  if (!anchor || document.documentElement.dataset.flows !== "true") return;
  scrollBy(0, anchor[0].getBoundingClientRect().top - anchor[1]);
  touched.scrolled = scrollY;
}

export function fit() {
  const root = document.documentElement;
  const em = parseFloat(getComputedStyle(document.body).fontSize);
  // A keyboard on the screen shortens the window only for a while.
  if (document.activeElement instanceof HTMLInputElement && root.dataset.flows) return;
  root.dataset.flows = String(root.clientWidth < FEWEST_EMS_ACROSS * em || innerHeight < FEWEST_EMS_DOWN * em);
  root.style.setProperty("--height", `${innerHeight}px`);
}

/** @param {Element} element */
function inView(element) {
  const { top, bottom, height } = element.getBoundingClientRect();
  return height > 0 && top >= -1 && bottom <= innerHeight + 1;
}

/**
 * If this answers a tap, or is `urgent`, and its own place is out of view, it is shown away from the finger.
 * @param {string} text @param {Element} place
 */
export function bringIntoView(text, place, urgent = false) {
  const brought = byId("brought");
  holdStill();
  brought.hidden = !text || (!urgent && performance.now() - touched.at > ANSWER_MS) || inView(place);
  setText(brought, brought.hidden ? "" : text);
  brought.className = touched.y < innerHeight / 2 ? "below" : "above";
  for (const step of ["closer", "more"]) brought.classList.toggle(step, brought.scrollHeight > brought.clientHeight);
  brought.scrollTop = 0;
  touched.scrolled = scrollY;
}

export function watchLayout() {
  /** @param {Event} event */
  const touch = (event) => {
    const box = event.target instanceof Element ? event.target.getBoundingClientRect() : { top: 0, height: 0 };
    touched = { at: performance.now(), y: box.top + box.height / 2, scrolled: scrollY };
    byId("brought").hidden = true;
    fit();
    const control = event.type === "click" && event.target instanceof Element && event.target.closest(CONTROLS);
    const around = control ? [control, /** @type {Element} */ (control.closest("[data-part]"))] : [];
    anchors = around.map((element) => [element, element.getBoundingClientRect().top]);
  };
  for (const name of ["click", "keydown"]) document.addEventListener(name, touch, true);
  window.addEventListener("scroll", () => {
    if (Math.abs(scrollY - touched.scrolled) > 2) anchors = [];
    if (Math.abs(scrollY - touched.scrolled) > innerHeight / 8) byId("brought").hidden = true;
  });
  window.addEventListener("resize", fit);
  fit();
}
