// What a person chooses for their own phone. It is kept on the phone, and changes nothing at the computer.
import { byId, showButtons } from "./elements.js";

/** Each one's label and values, the usual one first. */
const CHOICES = {
  speech: ["Speak for itself", "off", "on"],
  repeat: ["Repeat what the room hears", "dealt cards", "always", "never"],
  rate: ["Speed of speech", "100%", "125%", "150%", "200%", "75%"],
  calls: ["Time to call", "counted once spoken", "wait for me"],
  sounds: ["Sounds", "on", "off"],
  buzz: ["Buzz on my turn", "on", "off"],
  theme: ["Theme", "white on black", "yellow on black", "black on white", "black on cream"],
  size: ["Text size", "100%", "150%", "200%", "300%", "400%"],
  colours: ["Suit colours", "two", "four"],
  keys: ["Single keys", "on", "off"],
};
/** @typedef {keyof typeof CHOICES} Preference */
const ONLY_WITH_SPEECH = ["rate", "calls"];

/** Stands in where a browser refuses to store anything. @type {Map<string, string>} */
const unsaved = new Map();

/** @param {string} name */
function recall(name) {
  try {
    return unsaved.get(name) ?? localStorage.getItem(name);
  } catch {
    return null;
  }
}

/** @param {string} name @param {string} value */
function keep(name, value) {
  try {
    localStorage.setItem(name, value);
  } catch {
    unsaved.set(name, value);
  }
}

/** @param {Preference} name */
export function preferred(name) {
  const [, ...values] = CHOICES[name];
  return values.find((value) => value === recall(name)) ?? values[0];
}

/** @param {Preference} name */
export function described(name) {
  return `${CHOICES[name][0]}: ${preferred(name)}`;
}

/** @param {Preference} name @param {string} value */
export function prefer(name, value) {
  keep(name, value);
  showPreferences();
}

/** One step up or down a preference that is a percentage. @param {"rate" | "size"} name @param {number} way */
export function nudge(name, way) {
  const values = CHOICES[name].slice(1).sort((a, b) => parseInt(a) - parseInt(b));
  prefer(name, values[values.indexOf(preferred(name)) + way] ?? preferred(name));
}

/** Told of each change made with a button, to say it. @type {(text: string) => void} */
let announce = () => {};

/** @param {(text: string) => void} onChange */
export function startPreferences(onChange) {
  announce = onChange;
  showPreferences();
}

function showPreferences() {
  const root = document.documentElement;
  root.dataset.theme = preferred("theme").replaceAll(" ", "-");
  root.dataset.speech = preferred("speech");
  root.dataset.colours = preferred("colours");
  root.style.setProperty("--scale", String(parseInt(preferred("size")) / 100));
  byId("asking").hidden = recall("speech") !== null;
  const names = /** @type {Preference[]} */ (Object.keys(CHOICES));
  const offered = names.filter((name) => preferred("speech") === "on" || !ONLY_WITH_SPEECH.includes(name));
  showButtons(byId("preferences"), offered.map((name) => ({ id: name, label: described(name), press: () => cycle(name) })));
}

/** @param {Preference} name */
function cycle(name) {
  const [, ...values] = CHOICES[name];
  prefer(name, values[(values.indexOf(preferred(name)) + 1) % values.length]);
  announce(`${described(name)}.`);
}
