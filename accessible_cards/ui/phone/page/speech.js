// The page's own voice, for someone with no screen reader.
import { preferred } from "./preferences.js";

const SLOWEST_MS_A_LETTER = 150;
const START_MS = 3000;

/** @type {{text: string, news: boolean}[]} */
let waiting = [];
/** Held, since a browser may collect an utterance before it ends. @type {SpeechSynthesisUtterance | null} */
let current = null;
/** Something could not be said, so nobody may assume that it was heard. */
let failed = false;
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

/** @param {string} text */
export function speak(text) {
  if (!speaks()) return;
  waiting.push({ text, news: true });
  if (!current) next();
}

/** Says this at once. News not yet begun is said after it. @param {string} text */
export function interject(text) {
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
  if (!current && speaks()) next();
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
  /** @param {boolean} badly */
  const finish = (badly) => {
    if (current !== utterance) return;
    failed = badly;
    current = null;
    if (badly) speechSynthesis.cancel();
    next();
  };
  utterance.onend = () => finish(false);
  utterance.onerror = () => finish(true);
  // Speech can stall without a word, as when the phone has slept.
  watchdog = setTimeout(() => finish(true), START_MS + (line.text.length * SLOWEST_MS_A_LETTER) / utterance.rate);
  current = utterance;
  speechSynthesis.resume();
  speechSynthesis.speak(utterance);
}
