// The page's own voice, for someone with no screen reader.
import { byId } from "./elements.js";
import { preferred } from "./preferences.js";

const SLOWEST_MS_A_LETTER = 150;
const START_MS = 3000;
const MOST_HELD = 12;

/** @type {{text: string, news: boolean}[]} */
let waiting = [];
/** Held, since a browser may collect an utterance before it ends. @type {SpeechSynthesisUtterance | null} */
let current = null;
/** Something could not be said, so nobody may assume that it was heard. */
let failed = false;
/** Browsers drop speech until the page has been touched, on every visit. */
let touched = false;
let watchdog = 0;
let whenHeard = () => {};

/** @type {[string, string][]} */
let sounds = [];

/** @param {[string, string][]} names */
export function sayNamesAs(names) {
  sounds = names;
}

/** @param {string} text */
function aloud(text) {
  return sounds.reduce((said, [name, sound]) => {
    const literal = name.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
    return said.replace(new RegExp(`(^|[^\\p{L}])${literal}(?!\\p{L})`, "gu"), (_, before) => before + sound);
  }, text);
}

export function speaks() {
  return preferred("speech") === "on" && "speechSynthesis" in window;
}

export function showWhetherHeld() {
  byId("wake").hidden = touched || !speaks();
}

/** To be called inside a tap or a key. True if speech had been waiting for one. */
export function wakeSpeech() {
  if (touched || !speaks()) return false;
  touched = true;
  showWhetherHeld();
  if (!waiting.length) waiting.push({ text: "I am speaking. Swipe right to begin.", news: false });
  next();
  return true;
}

/** @param {string} text */
export function speak(text) {
  if (!speaks()) return;
  waiting.push({ text, news: true });
  if (!touched) waiting = waiting.slice(-MOST_HELD);
  else if (!current) next();
}

/** Says this at once. News not yet begun is said after it. @param {string} text */
export function interject(text) {
  if (!touched) return speak(text);
  if (!speaks()) return;
  const news = waiting.filter((each) => each.news);
  hush();
  waiting = [{ text, news: false }, ...news];
  next();
}

export function hush() {
  waiting = [];
  clearTimeout(watchdog);
  if (current) {
    current = null;
    speechSynthesis.cancel();
  }
}

/** Calls back once all that is waiting has been spoken, if it ever is. @param {() => void} then */
export function afterSpeech(then) {
  whenHeard = then;
  if (!current && touched && speaks()) next();
}

function next() {
  clearTimeout(watchdog);
  const line = waiting.shift();
  current = null;
  if (!line) {
    const heard = whenHeard;
    whenHeard = () => {};
    if (!failed) heard();
    return;
  }
  const utterance = new SpeechSynthesisUtterance(aloud(line.text));
  utterance.lang = "en-GB";
  utterance.rate = parseInt(preferred("rate")) / 100;
  /** @param {string} error */
  const finish = (error) => {
    if (current !== utterance) return;
    failed = Boolean(error);
    current = null;
    if (error) speechSynthesis.cancel();
    if (error !== "not-allowed") return next();
    clearTimeout(watchdog);
    waiting.unshift(line);
    touched = false;
    showWhetherHeld();
  };
  utterance.onend = () => finish("");
  utterance.onerror = (event) => finish(event.error || "failed");
  // Speech can stall without a word, as when the phone has slept.
  watchdog = setTimeout(() => finish("stalled"), START_MS + (line.text.length * SLOWEST_MS_A_LETTER) / utterance.rate);
  current = utterance;
  speechSynthesis.resume();
  speechSynthesis.speak(utterance);
}
