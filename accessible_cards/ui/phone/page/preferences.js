// What a person chooses for their own phone. The computer keeps it, since Safari erases a page's storage within a week.
// The phone's own copy serves until the computer has answered.

/** Each one's label and values, the usual one first. */
const CHOICES = {
  size: ["Text size", "100%", "125%", "150%", "200%", "300%", "400%"],
  speech: ["Speak for itself", "off", "on"],
  rate: ["Speed of speech", "100%", "125%", "150%", "200%", "75%"],
  calls: ["Time to call", "counted once spoken", "wait for me"],
  repeat: ["Repeat what the room hears", "dealt cards", "always", "never"],
  sounds: ["Sounds", "on", "off"],
  buzz: ["Buzz on my turn", "on", "off"],
  theme: ["Theme", "white on black", "yellow on black", "black on white", "black on cream"],
  colours: ["Suit colours", "two", "four"],
  keys: ["Single keys", "on", "off"],
};
/** @typedef {keyof typeof CHOICES} Preference */
export const PREFERENCES = /** @type {Preference[]} */ (Object.keys(CHOICES));

/** @type {Record<string, string>} */
const chosen = {};
/** Those that the computer may not have. @type {Record<string, string>} */
let unsent = {};
/** @type {{changed: () => void, send: (preferences: Record<string, string>) => boolean}} */
let listener = { changed: () => {}, send: () => false };

/** @param {typeof listener} given */
export function startPreferences(given) {
  listener = given;
  try {
    for (const name of PREFERENCES) if (localStorage[name]) chosen[name] = localStorage[name];
  } catch {
    // A browser may refuse to store anything.
  }
  apply();
}

/** @param {Record<string, string>} kept */
export function takePreferences(kept) {
  Object.assign(chosen, kept, unsent);
  unsent = { ...chosen };
  apply();
}

/** @param {Preference} name */
export function hasChosen(name) {
  return name in chosen;
}

/** @param {Preference} name */
export function preferred(name) {
  const [, ...values] = CHOICES[name];
  return values.includes(chosen[name]) ? chosen[name] : values[0];
}

/** @param {Preference} name */
export function described(name) {
  return `${CHOICES[name][0]}: ${preferred(name)}`;
}

/** @param {Preference} name @param {string} value */
export function prefer(name, value) {
  chosen[name] = unsent[name] = value;
  apply();
}

/** One step up or down a preference that is a percentage. @param {"rate" | "size"} name @param {number} way */
export function nudge(name, way) {
  const values = CHOICES[name].slice(1).sort((a, b) => parseInt(a) - parseInt(b));
  prefer(name, values[values.indexOf(preferred(name)) + way] || preferred(name));
}

/** @param {Preference} name */
export function cycle(name) {
  const [, ...values] = CHOICES[name];
  prefer(name, values[(values.indexOf(preferred(name)) + 1) % values.length]);
}

function apply() {
  const root = document.documentElement;
  root.dataset.theme = preferred("theme").replace(/ /g, "-");
  root.dataset.speech = preferred("speech");
  root.dataset.colours = preferred("colours");
  root.style.setProperty("--scale", String(parseInt(preferred("size")) / 100));
  if (Object.keys(unsent).length && listener.send(unsent)) unsent = {};
  try {
    Object.assign(localStorage, chosen);
  } catch {
    // The computer has them.
  }
  listener.changed();
}
