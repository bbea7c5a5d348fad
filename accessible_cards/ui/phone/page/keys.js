// The window's keys, for a phone with a keyboard or a braille display. Tab is left to the browser.
import { byId, capital } from "./elements.js";
import { moveFocus, sayFocus } from "./gestures.js";
import { answer, refuse, stepThroughHistory, tell } from "./log.js";
import { RANK_KEYS, describe, group, nextSlot, option, slotOf, worded } from "./offers.js";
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
  pardon: "pardon", sort: "sort my hand", again: "play again",
};
const MAY_BE_HELD = ["next", "previous", "earlier", "later"];

/** @param {"rate" | "size"} name @param {number} way */
export function adjust(name, way) {
  nudge(name, way);
  tell(`${described(name)}.`);
}

export class Keys {
  /**
   * @param {import("./hand.js").Hand} hand @param {import("./moves.js").Moves} moves
   * @param {import("./menus.js").Menus} menus @param {(line: string) => void} say
   */
  constructor(hand, moves, menus, say) {
    this.hand = hand;
    this.moves = moves;
    this.menus = menus;
    this.say = say;
    /** Each key's action, as the computer has them. @type {Record<string, string>} */
    this.actions = {};
    /** The lines that this game has keys for. @type {string[]} */
    this.gameLines = [];
    /** The last rank keyed, which was perhaps no count after all, and how often it has been marked. */
    this.counting = { rank: 0, marks: 0 };
    document.addEventListener("keydown", (event) => this.press(event));
    document.addEventListener("keyup", (event) => event.key === "Tab" && sayFocus());
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    const key = KEY_NAMES[event.key] || event.key.toLowerCase().replace("arrow", "");
    if (this.actions[key] === "hush") return hush();
    if (event.ctrlKey || event.altKey || event.metaKey || key === "tab" || preferred("keys") === "off") return;
    if (event.target instanceof HTMLInputElement && !(key === "escape" && this.menus.open)) {
      if (key === "escape") (this.hand.buttons[0] || byId("actions-heading")).focus();
      return;
    }
    // On a card, space is the window's key. On any other button it is the browser's, as Enter is.
    const onButton = event.target instanceof HTMLButtonElement && this.hand.place < 0;
    if (onButton && ["space", "enter"].includes(key) && !event.target.hasAttribute("aria-disabled")) return;
    const before = document.activeElement;
    const task = this.menus.open ? this.inMenu(key) : this.moves.table && this.atTable(key, this.moves.table);
    if (!task) return;
    event.preventDefault();
    if (event.repeat && !MAY_BE_HELD.includes(this.actions[key])) return;
    task();
    if (document.activeElement !== before && this.hand.place >= 0 && this.actions[key] !== "mark") sayFocus();
  }

  /** @param {string} key */
  inMenu(key) {
    /** @type {Record<string, (() => unknown) | undefined>} */
    const tasks = { next: () => moveFocus(1), previous: () => moveFocus(-1), menu: () => this.menus.back() };
    return tasks[this.actions[key]];
  }

  /** @param {string} key @param {Table} table @returns {(() => unknown) | undefined} */
  atTable(key, table) {
    const { hand } = this;
    const action = this.actions[key];
    const rank = RANK_KEYS.findIndex((keys) => keys.includes(key)) + 1;
    const filling = this.filling(key, rank, table);
    // So that Enter ends what the keys began, and does not press a button that happened to be in focus.
    if (filling) return () => (hand.place < 0 && byId("actions-heading").focus({ preventScroll: true }), filling());
    if (LINES[action] || this.gameLines.includes(action)) return () => this.say(LINES[action] || action);
    if (rank && hand.cards.size) return () => this.goToRank(rank);
    const [buttons, focused] = [hand.buttons, hand.buttons[hand.place]];
    /** @param {number} place */
    const toCard = (place) => buttons[(place + buttons.length) % buttons.length].focus();
    /** @type {Record<string, (() => unknown) | undefined>} */
    const tasks = {
      next: () => (buttons.length ? toCard(hand.place + 1) : moveFocus(1)),
      previous: () => (buttons.length ? toCard(Math.max(hand.place, 0) - 1) : moveFocus(-1)),
      first: () => buttons.length && toCard(0),
      last: () => buttons.length && toCard(-1),
      "next playable": () => hand.find((card) => card.goes) || this.say("what can I play"),
      mark: () => (hand.marking && focused ? this.mark(focused) : refuse("There is nothing to mark just now.")),
      choose: () => (focused ? this.choose(focused) : this.say("help")),
      go: () => this.say(table.space || "whose turn"),
      earlier: () => stepThroughHistory(-1),
      later: () => stepThroughHistory(1),
      type: () => byId("line").focus(),
      menu: () => this.menus.main(),
      player: () => (table.dealt ? refuse("This phone holds only your own hand.") : this.menus.ask("right")),
      slower: () => adjust("rate", -1),
      faster: () => adjust("rate", 1),
      smaller: () => adjust("size", -1),
      larger: () => adjust("size", 1),
    };
    return tasks[action];
  }

  /** A key that fills a slot, or answers. @param {string} key @param {number} rank @param {Table} table */
  filling(key, rank, table) {
    const { moves } = this;
    const { stage } = moves;
    const offer = stage ? stage.offer : table.offers.find((each) => !slotOf(each, "cards"));
    /** @param {Action[]} actions */
    const keyed = (actions) => actions.find((each) => each.keys && each.keys.includes(key));
    const button = keyed(moves.offered);
    const counted = offer && offer.check && this.counted(offer, key, rank, button);
    if (counted) return counted;
    if (button || !offer) return button && button.press;
    // A rank's key starts a half-named card again.
    const again = stage && offer.slots[0].kind === "rank" && keyed(moves.filling(offer, {}));
    if (again) return again.press;
    const [first] = offer.slots;
    if (stage || first.usual === null || !slotOf(offer, "number") || !/^\d$/.test(key)) return undefined;
    const filled = { [first.kind]: first.options[first.usual] };
    return () => {
      moves.go({ offer, filled });
      moves.key(key);
    };
  }

  /**
   * So many of a rank: a number and then the rank, or the rank and a mark for each.
   * @param {Offer} offer @param {string} key @param {number} rank @param {Action | undefined} button
   */
  counted(offer, key, rank, button) {
    const { moves, counting } = this;
    const { stage } = moves;
    /** @type {Filled} */
    const cards = stage && stage.filled.cards ? { cards: stage.filled.cards } : {};
    if (!stage) counting.rank = 0;
    if (rank) {
      const count = /** @type {Slot} */ (slotOf(offer, "count")).options[rank - 1];
      const wantsRank = stage && stage.filled.count && nextSlot(offer, stage.filled) && !counting.marks;
      return () => {
        this.counting = { rank, marks: 0 };
        if (wantsRank && button) button.press();
        else if (count) moves.go({ offer, filled: { ...cards, count } });
        else this.check(offer, { ...cards, ...group(offer, 1, rank) });
      };
    }
    if (!counting.rank || !(this.actions[key] === "mark" || (key === "enter" && !button))) return undefined;
    return () => this.check(offer, { ...cards, ...group(offer, ++counting.marks, counting.rank) });
  }

  /** Reads a move back. Enter then makes it. @param {Offer} offer @param {Filled} filled */
  check(offer, filled, note = "") {
    this.moves.go({ offer, filled, check: `${capital(worded(offer.check, filled, "label"))} ${note}`.trim() });
  }

  /** @param {number} rank */
  goToRank(rank) {
    const { hand } = this;
    const grouped = this.moves.withCards.some((offer) => offer.check);
    const unmarked = grouped && hand.find((card, marked) => card.rank === rank && !marked, 0);
    if (!unmarked && !hand.find((card) => card.rank === rank)) answer("You hold none.");
  }

  /** Where cards are laid by the rank, it goes on to the next of that rank. @param {HTMLElement} button */
  mark(button) {
    const { hand, moves } = this;
    const { rank } = [...hand.cards.values()][hand.place];
    const offer = moves.withCards.find((each) => each.check);
    if (moves.stage) moves.go(null);
    hand.press(button);
    if (!offer || button.getAttribute("aria-pressed") !== "true") return;
    const alike = hand.marked.filter((card) => card.rank === rank).length;
    const inAll = hand.marks.size > alike ? ` ${hand.marks.size} in all.` : "";
    hand.find((card, marked) => card.rank === rank && !marked);
    tell(`${capital(worded("{count} {rank}", group(offer, alike, rank), "label"))} marked.${inAll}`);
  }

  /** As in the window, Enter lays the marked cards, or else the one in focus. @param {HTMLElement} card */
  choose(card) {
    const { hand, moves } = this;
    if (!hand.marking || !hand.marks.size) hand.press(card);
    if (!hand.marking) return;
    const [offer, ...others] = moves.withCards;
    if (others.length) {
      /** @type {HTMLElement} */ (byId("calls").querySelector('[data-id^="with cards"]')).focus();
      sayFocus();
    } else if (offer.check) {
      const { described: claim, whole } = describe(offer, hand.marked);
      const cards = option(hand.marked.map((each) => each.code).join(" "));
      this.counting = { rank: 0, marks: 0 };
      this.check(offer, { cards, ...claim }, whole ? "" : `That is ${offer.unlike}.`);
    } else if (hand.marks.size === offer.slots[0].most) {
      moves.withMarkedCards(offer)[0].press();
    } else if (card.getAttribute("aria-pressed") === "false") {
      hand.press(card);
    }
  }
}
