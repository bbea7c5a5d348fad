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
  // Otherwise an iPhone's silent switch mutes it.
  if (navigator.audioSession) navigator.audioSession.type = "playback";
  // eslint-disable-next-line compat/compat
  audio = audio || new (window.AudioContext || window.webkitAudioContext)();
  audio.resume().catch(() => {});
}

/** @param {string} name @param {number} pan @param {number} height */
export async function play(name, pan = 0, height = 0) {
  const context = audio;
  if (!context || preferred("sounds") === "off") return;
  const buffer = loaded.get(name) || load(context, name);
  loaded.set(name, buffer);
  try {
    const source = context.createBufferSource();
    source.buffer = await buffer;
    if (context.state !== "running") return;
    if (name === "total") source.playbackRate.value = 2 ** (OCTAVES_OF_HEIGHT * Math.min(height, 1));
    // Older iPhones have no stereo panner.
    const [panner, angle] = [context.createPanner(), (pan * WIDEST_PAN * Math.PI) / 2];
    panner.panningModel = "equalpower";
    panner.setPosition(Math.sin(angle), 0, -Math.cos(angle));
    source.connect(panner);
    panner.connect(context.destination);
    source.start(0);
  } catch {
    // The words say the same, and it is fetched again next time.
    loaded.delete(name);
  }
}

export function buzz() {
  if (audio && preferred("buzz") === "on" && navigator.vibrate) navigator.vibrate([150, 80, 150]);
}

/** @param {AudioContext} context @param {string} name @returns {Promise<AudioBuffer>} */
async function load(context, name) {
  const bytes = await (await fetch(`${name}.wav`)).arrayBuffer();
  return new Promise((resolve, reject) => context.decodeAudioData(bytes, resolve, reject));
}
