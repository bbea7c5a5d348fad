// The table's sounds, and the buzz.
import { preferred } from "./preferences.js";

const WIDEST_PAN = 0.75;
const OCTAVES_OF_HEIGHT = 1.5;

/** @type {AudioContext | null} */
let audio = null;
/** @type {Map<string, Promise<AudioBuffer>>} */
const loaded = new Map();

/** Browsers start sound only inside a tap, and stop it when the phone sleeps. */
export function wakeSound() {
  if (!audio && navigator.userActivation?.hasBeenActive === false) return;
  audio ??= new AudioContext();
  audio.resume().catch(() => {});
}

/** @param {string} name @param {number} pan @param {number} height */
export async function play(name, pan = 0, height = 0) {
  const context = audio;
  if (context?.state !== "running" || preferred("sounds") === "off") return;
  const buffer = loaded.get(name) ?? load(context, name);
  loaded.set(name, buffer);
  try {
    const source = new AudioBufferSourceNode(context, { buffer: await buffer });
    if (name === "total") source.playbackRate.value = 2 ** (OCTAVES_OF_HEIGHT * Math.min(height, 1));
    source.connect(new StereoPannerNode(context, { pan: pan * WIDEST_PAN })).connect(context.destination);
    source.start();
  } catch {
    // The words say the same, and it is fetched again next time.
    loaded.delete(name);
  }
}

export function buzz() {
  if (preferred("buzz") === "on" && navigator.userActivation?.hasBeenActive !== false) navigator.vibrate?.([150, 80, 150]);
}

/** @param {AudioContext} context @param {string} name */
async function load(context, name) {
  return context.decodeAudioData(await (await fetch(`${name}.wav`)).arrayBuffer());
}
