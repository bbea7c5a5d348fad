// The window's keys, for a phone with a keyboard or a braille display. Tab is left to the browser.
import { byId } from "./elements.js";
import { moveFocus, sayControl } from "./gestures.js";
import { refuse, stepThroughHistory, tell } from "./log.js";
import { RANK_KEYS } from "./moves.js";
import { described, nudge, preferred } from "./preferences.js";
import { hush } from "./speech.js";

/** @type {Record<string, string>} */
const KEY_NAMES = {
  " ": "space", ",": "comma", ".": "full stop", "/": "slash", "-": "minus", "=": "equals", ";": "semicolon",
  "'": "apostrophe", "[": "left bracket", "]": "right bracket", "\\": "backslash", "`": "grave", "#": "hash",
  Control: "ctrl",
};
/** @type {Record<string, string>} */
const LINES = {
  hand: "my hand", total: "what's the total", scores: "scores", turn: "whose turn", counts: "how many cards",
  laid: "what's been laid", hint: "hint", repeat: "repeat", undo: "undo", redo: "redo", help: "help",
  pardon: "pardon", sort: "sort my hand",
};

/** @param {"rate" | "size"} name @param {number} way */
export function adjust(name, way) {
  nudge(name, way);
  tell(`${described(name)}.`);
}

export class Keys {
  /** @param {import("./hand.js").Hand} hand @param {import("./moves.js").Moves} moves @param {(line: string) => void} say */
  constructor(hand, moves, say) {
    this.hand = hand;
    this.moves = moves;
    this.say = say;
    /** Each key's action, as the computer has them. @type {Record<string, string>} */
    this.actions = {};
    /** The lines that this game has keys for. @type {string[]} */
    this.gameLines = [];
    document.addEventListener("keydown", (event) => this.press(event));
    document.addEventListener("keyup", (event) => {
      if (event.key === "Tab" && document.activeElement) sayControl(document.activeElement);
    });
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    const key = KEY_NAMES[event.key] ?? event.key.toLowerCase().replace("arrow", "");
    if (this.actions[key] === "hush") return hush();
    const chord = event.ctrlKey || event.altKey || event.metaKey;
    if (chord || key === "tab" || byId("table").hidden || preferred("keys") === "off") return;
    if (event.target instanceof HTMLInputElement) {
      if (key === "escape") (this.hand.buttons[0] ?? byId("actions-heading")).focus();
      return;
    }
    // On a card, space is the window's key. On any other button it is the browser's.
    if (key === "space" && event.target instanceof HTMLButtonElement && this.hand.place < 0) return;
    const before = document.activeElement;
    const task = this.taskFor(key);
    if (!task) return;
    event.preventDefault();
    task();
    const after = document.activeElement;
    if (after && after !== before && byId("hand").contains(after)) sayControl(after);
  }

  /** @param {string} key @returns {(() => unknown) | undefined} */
  taskFor(key) {
    const { hand, moves } = this;
    const action = this.actions[key];
    const keyed = moves.keyed.find((each) => each.keys?.includes(key));
    if (keyed && (key !== "enter" || !(document.activeElement instanceof HTMLButtonElement) || hand.place >= 0)) {
      // So that Enter ends what the keys began, and does not press a button that happened to be in focus.
      return () => {
        if (/^\d$/.test(keyed.label)) byId("actions-heading").focus();
        keyed.press();
      };
    }
    const rank = RANK_KEYS.findIndex((keys) => keys.includes(key)) + 1;
    if (LINES[action] || this.gameLines.includes(action)) return () => this.say(LINES[action] ?? action);
    if (rank && hand.cards.size) return () => hand.find((card) => card.rank === rank) || tell("You hold none.");
    const focused = hand.buttons[hand.place];
    /** @param {number} way */
    const step = (way) => (focused || way > 0 ? hand.buttons.at((hand.place + way) % hand.cards.size) : hand.buttons.at(-1));
    /** @type {Record<string, (() => unknown) | undefined>} */
    const tasks = {
      next: () => (hand.cards.size ? step(1)?.focus() : moveFocus(1)),
      previous: () => (hand.cards.size ? step(-1)?.focus() : moveFocus(-1)),
      first: () => hand.buttons[0]?.focus(),
      last: () => hand.buttons.at(-1)?.focus(),
      "next playable": () => hand.find((card) => card.goes) || this.say("what can I play"),
      mark: () => (hand.marking && focused ? focused.click() : refuse("There is nothing to mark just now.")),
      choose: focused && (() => this.choose(focused)),
      go: () => this.say(moves.table?.space || "whose turn"),
      earlier: () => stepThroughHistory(-1),
      later: () => stepThroughHistory(1),
      type: () => byId("line").focus(),
      menu: () => byId("actions-heading").focus(),
      slower: () => adjust("rate", -1),
      faster: () => adjust("rate", 1),
      smaller: () => adjust("size", -1),
      larger: () => adjust("size", 1),
    };
    return tasks[action];
  }

  /** As in the window, Enter lays the marked cards. Anything still to be chosen is read out first. @param {HTMLElement} card */
  choose(card) {
    const { hand, moves } = this;
    if (!hand.marking || !hand.marks.size) card.click();
    if (!hand.marking) return;
    const lay = /** @type {HTMLElement | null} */ (byId("actions").querySelector('[data-id^="with cards"]'));
    const [offer, ...others] = moves.withCards;
    if ((offer.describes || others.length) && lay) {
      lay.focus();
      sayControl(lay);
    } else if (hand.marks.size === offer.slots[0].most) {
      lay?.click();
    } else if (card.getAttribute("aria-pressed") === "false") {
      card.click();
    }
  }
}
