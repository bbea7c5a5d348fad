// What has been said. It is only appended to, since a live region says nothing when set to the same text.
import { byId, childrenOf, setText } from "./elements.js";
import { preferred } from "./preferences.js";
import { play } from "./sounds.js";
import { interject, speak, speaks } from "./speech.js";

const MOST_KEPT = 60;
const LATEST_SHOWN = 3;

/** @type {string[]} */
let history = [];
let place = 0;

/** @param {string} text */
function append(text) {
  const log = byId("log");
  log.append(Object.assign(document.createElement("p"), { textContent: text }));
  for (const old of childrenOf(log).slice(0, -MOST_KEPT)) old.remove();
}

/** @param {Table} table */
export function tellNews(table) {
  const repeat = preferred("repeat");
  // With real cards the phone is silent unless asked, but print and braille still have every word.
  const aloud = repeat === "always" || (repeat !== "never" && table.dealt);
  const wanted = table.lines.filter((line) => !line.public || repeat !== "never");
  // As one paragraph, since Orca skips some of several that come at once.
  if (wanted.length) append(wanted.map((line) => line.text).join(" "));
  for (const line of wanted) {
    if (line.public && !aloud) continue;
    speak(line.text);
    if (line.sound && (table.dealt || aloud)) play(line.sound.name, line.sound.pan, line.sound.height);
  }
  const news = table.lines.map((line) => line.text).filter((text) => text !== table.status);
  if (!news.length) return;
  history = [...history, ...news].slice(-MOST_KEPT);
  place = history.length;
  setText(byId("latest"), news.slice(-LATEST_SHOWN).join(" "));
}

/** Something from the page itself. @param {string} text */
export function tell(text) {
  append(text);
  interject(text);
}

/** What a screen reader says by itself, such as a button's new state. @param {string} text */
export function echo(text) {
  if (speaks()) interject(text);
}

/** @param {string} why */
export function refuse(why) {
  play("refusal");
  setText(byId("latest"), why);
  tell(why);
}

/** @param {number} way */
export function stepThroughHistory(way) {
  const text = history[place + way];
  if (text !== undefined) place += way;
  tell(text ?? (way < 0 ? "Nothing earlier." : "Nothing later."));
}
