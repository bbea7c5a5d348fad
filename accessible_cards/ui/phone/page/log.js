// Everything that is told: printed as news, kept in the log, and given once to a screen reader or the page's own voice.
import { byId, childrenOf, make } from "./elements.js";
import { bringIntoView } from "./layout.js";
import { preferred } from "./preferences.js";
import { play } from "./sounds.js";
import { hush, interject, speak, speaks } from "./speech.js";

const MOST_KEPT = 60;
const MOST_SHOWN = 5;
const GATHER_MS = 60;
const ANNOUNCED_MS = 15000;

/** @type {string[]} */
let history = [];
let place = 0;
/** @type {string[]} */
let unannounced = [];
let turn = 0;
let tidying = 0;

/** @param {HTMLElement} parent @param {HTMLElement} line @param {number} most */
function add(parent, line, most) {
  parent.append(line);
  for (const old of childrenOf(parent).slice(0, -most)) if (old !== document.activeElement) old.remove();
}

/**
 * Safari reads a live region whole, and a labelled one not at all. So these have no label, and hold only the latest.
 * The two take turns, since the same words twice are no change.
 * @param {string} text
 */
function announce(text) {
  if (speaks() || unannounced.push(text) > 1) return;
  setTimeout(() => {
    emptyVoices();
    // As one paragraph, since Orca skips some of several that come at once.
    if (unannounced.length) byId("voices").children[turn++ % 2].append(make("div", "", unannounced.join(" ")));
    unannounced = [];
    clearTimeout(tidying);
    tidying = setTimeout(emptyVoices, ANNOUNCED_MS);
  }, GATHER_MS);
}

function emptyVoices() {
  for (const region of childrenOf(byId("voices"))) region.textContent = "";
}

/** An answer takes the place of the last answer, never of the news. @param {string} text @param {string} kind */
function print(text, kind) {
  const news = byId("news");
  const line = make("p", kind, text);
  dropNews(".answer");
  add(news, line, MOST_SHOWN);
  showLatest();
  bringIntoView(text, line);
}

/** The log still has it. @param {string} which */
export function dropNews(which = "p") {
  for (const old of childrenOf(byId("news"))) if (old.matches(which)) old.remove();
}

/** The end of the news, or the start of a long answer. */
export function showLatest() {
  const news = byId("news");
  const latest = childrenOf(news).slice(-1)[0];
  if (!latest) return;
  const answer = latest.classList.contains("answer");
  const wanted = childrenOf(news).slice(answer ? -2 : -1);
  news.classList.remove("tight");
  news.classList.toggle("tight", wanted.reduce((sum, each) => sum + each.offsetHeight, 0) > news.clientHeight);
  news.scrollTop = answer ? latest.offsetTop : news.scrollHeight;
}

/** @param {Line[]} lines @param {{dealt: boolean, status: string}} table @param {boolean} answers Nothing has moved. */
export function tellNews(lines, table, answers) {
  const repeat = preferred("repeat");
  // With real cards the phone is silent unless asked, but print and braille still have every word.
  const aloud = repeat === "always" || (repeat !== "never" && table.dealt);
  const wanted = lines.filter((line) => !line.public || repeat !== "never");
  const refused = lines.some((line) => line.sound && line.sound.name === "refusal");
  if (wanted.length) {
    const text = wanted.map((line) => line.text).join(" ");
    add(byId("log"), make("p", "", text), MOST_KEPT);
    announce(text);
  }
  for (const line of wanted.filter((each) => aloud || !each.public)) {
    speak(line.text);
    if (line.sound && (table.dealt || aloud || refused)) play(line.sound.name, line.sound.pan, line.sound.height);
  }
  const news = lines.map((line) => line.text).filter((text) => text !== table.status);
  if (!news.length) return lines.length ? bringIntoView(table.status, byId("status")) : undefined;
  history = [...history, ...news].slice(-MOST_KEPT);
  place = history.length;
  print(news.join(" "), refused ? "answer refusal" : answers && !lines.some((line) => line.public) ? "answer" : "");
}

/** Something from the page itself, which is in print already. @param {string} text */
export function tell(text) {
  announce(text);
  interject(text);
}

/** The same, and kept. @param {string} text */
export function report(text) {
  add(byId("log"), make("p", "", text), MOST_KEPT);
  tell(text);
}

/** @param {string} text @param {string} kind */
export function answer(text, kind = "answer") {
  print(text, kind);
  report(text);
}

/** What a screen reader says by itself, such as a button's new state. @param {string} text */
export function echo(text) {
  interject(text);
}

/** @param {string} why */
export function refuse(why) {
  play("refusal");
  answer(why, "answer refusal");
}

/** @param {number} way */
export function stepThroughHistory(way) {
  const text = history[place + way];
  if (text !== undefined) place += way;
  print(text || (way < 0 ? "Nothing earlier." : "Nothing later."), "answer");
  tell(text || (way < 0 ? "Nothing earlier." : "Nothing later."));
}

/** When the seat goes, so does every word of it. */
export function forgetWhatWasSaid() {
  hush();
  emptyVoices();
  [history, unannounced, place] = [[], [], 0];
  for (const id of ["log", "news", "brought"]) byId(id).textContent = "";
  byId("brought").hidden = true;
}
