// What I can do now, as buttons. An offer's slots are filled one at a time, and end as one line of words.
import { byId, capital, setText, showButtons } from "./elements.js";
import { refuse, tell } from "./log.js";

const RANKS = ["ace", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "jack", "queen", "king"];
const BY_INITIAL = ["yes", "no", "clubs", "diamonds", "hearts", "spades"];
const LONGEST_NUMBER = 6;
const NOTHING = { words: "", label: "", plural: "" };
/** With no offer to take it, the table says why it cannot be played. @type {Offer} */
const JUST_A_CARD = { line: "play {cards}", label: "", slots: [], describes: false, unlike: "" };
export const RANK_KEYS = ["a1", "2", "3", "4", "5", "6", "7", "8", "9", "0", "j", "q", "k"].map((keys) => [...keys]);

/** @param {string} template @param {Filled} filled @param {"words" | "label"} part */
function worded(template, filled, part) {
  const several = filled.count && filled.count.words !== "one";
  return template.replace(/\{(\w+)\}/g, (_, kind) => (several && filled[kind]?.plural) || (filled[kind] ?? NOTHING)[part]).trim();
}

/** @param {string} text @returns {Option} */
function option(text) {
  return { ...NOTHING, words: text, label: text };
}

/** @param {Offer} offer @param {Filled} filled */
function nextSlot(offer, filled) {
  return offer.slots.find((slot) => !filled[slot.kind]);
}

/** @param {Offer} offer @param {string} kind */
function slotOf(offer, kind) {
  return offer.slots.find((slot) => slot.kind === kind);
}

export class Moves {
  /** @param {(line: string) => void} say @param {() => void} sitDown @param {() => Card[]} marked */
  constructor(say, sitDown, marked) {
    this.say = say;
    this.sitDown = sitDown;
    this.marked = marked;
    /** @type {Action[]} */
    this.offered = [];
    /** The move that is under way. @type {{offer: Offer, filled: Filled} | null} */
    this.stage = null;
    this.digits = "";
    /** @type {Table | null} */
    this.table = null;
  }

  /** What keys can press. A rank's key starts a half-named card again. */
  get keyed() {
    const offer = this.stage?.offer;
    return [...this.offered, ...(offer?.slots[0].kind === "rank" ? this.filling(offer, {}) : [])];
  }

  get withCards() {
    return this.table?.offers.filter((offer) => slotOf(offer, "cards")) ?? [];
  }

  /** @param {Table | null} table */
  show(table = this.table) {
    if (!table) return;
    const last = this.table;
    // A move that names its player is still good after someone else's.
    const stands = this.stage?.filled.seat && table.offers.some((offer) => offer.line === this.stage?.offer.line);
    if (last?.game !== table.game || ((last.step !== table.step || !table.offers.length) && !stands)) {
      this.stage = null;
      this.digits = "";
    }
    this.table = table;
    const cancel = { label: "Cancel", keys: ["escape", "backspace"], press: () => this.cancel() };
    this.offered = this.stage ? [...this.filling(this.stage.offer, this.stage.filled), cancel] : this.firstParts(table);
    setText(byId("keyed"), `${this.question} ${this.digits}`.trim());
    showButtons(byId("actions"), this.offered);
  }

  get question() {
    const { stage } = this;
    return stage ? capital(worded(nextSlot(stage.offer, stage.filled)?.ask ?? "", stage.filled, "label")) : "";
  }

  /** @param {Moves["stage"]} stage */
  go(stage) {
    const within = byId("actions").contains(document.activeElement);
    this.stage = stage;
    this.digits = "";
    if (within) byId("actions-heading").focus({ preventScroll: true });
    this.show();
    if (stage) tell(this.question);
  }

  cancel() {
    this.go(null);
    tell("Cancelled.");
  }

  /** Sends the line, or asks for its next slot. @param {Offer} offer @param {Filled} filled */
  goOn(offer, filled) {
    if (nextSlot(offer, filled)) return this.go({ offer, filled });
    this.say(worded(offer.line, filled, "words"));
    if (this.stage || this.digits) this.go(null);
  }

  /** @param {Card} card */
  play(card) {
    this.goOn(this.withCards[0] ?? JUST_A_CARD, { cards: option(card.name) });
  }

  /** @param {Table} table @returns {Action[]} */
  firstParts(table) {
    if (table.minded) return [{ label: "Take my seat back from the computer", press: this.sitDown }];
    const words = table.choices.map((line) => {
      const keys = BY_INITIAL.includes(line) ? [line[0]] : RANK_KEYS[RANKS.indexOf(line)];
      return { label: capital(line), keys, press: () => this.say(line) };
    });
    const offers = table.offers.flatMap((offer) => {
      if (slotOf(offer, "cards")) return offer.label ? this.withMarkedCards(offer) : [];
      return offer.label ? [{ label: offer.label, press: () => this.goOn(offer, {}) }] : this.filling(offer, {});
    });
    return [...words, ...offers];
  }

  /** @param {Offer} offer @returns {Action[]} */
  withMarkedCards(offer) {
    const cards = this.marked();
    const { least, most } = offer.slots[0];
    const [id, label] = [`with cards: ${offer.line}`, `${offer.label} the marked card${most > 1 ? "s" : ""}`];
    if (cards.length < least || cards.length > most) {
      const why = least < most ? "Mark your cards first." : `Mark ${least} first: ${cards.length} marked.`;
      return [{ id, label, press: () => refuse(why) }];
    }
    const filled = { cards: option(cards.map((card) => card.code).join(" ")) };
    const [counts, ranks] = [slotOf(offer, "count"), slotOf(offer, "rank")];
    if (!(offer.describes && counts && ranks)) return [{ id, label, press: () => this.goOn(offer, filled) }];
    /** @param {Card} card */
    const alike = (card) => cards.filter((other) => other.rank === card.rank).length;
    const commonest = cards.reduce((best, card) => (alike(card) > alike(best) ? card : best));
    const count = counts.options[Math.min(cards.length, counts.options.length) - 1];
    const described = { ...filled, count, rank: ranks.options[commonest.rank - 1] };
    const what = worded(ranks.label, described, "label") + (alike(commonest) === cards.length ? "" : `, ${offer.unlike}`);
    return [
      { id, label: `${offer.label} as ${what}`, press: () => this.goOn(offer, described) },
      { label: worded(counts.label, { count: option("something else") }, "label"), press: () => this.goOn(offer, filled) },
    ];
  }

  /** The buttons for the next slot. @param {Offer} offer @param {Filled} filled @returns {Action[]} */
  filling(offer, filled) {
    const slot = nextSlot(offer, filled);
    if (!slot) return [{ label: "Enter", keys: ["enter"], press: () => this.goOn(offer, filled) }];
    if (slot.kind === "number") return this.number(this.filling(offer, { ...filled, number: option(this.digits) }));
    const buttons = slot.options.map((each, place) => {
      const then = { ...filled, [slot.kind]: each };
      const ranked = ["rank", "count"].includes(slot.kind) ? RANK_KEYS[place] : undefined;
      const keys = slot.kind === "suit" ? [each.label[0]] : filled.number && place === slot.usual ? ["enter"] : ranked;
      return { label: capital(worded(slot.label, then, "label") || each.label), keys, press: () => this.goOn(offer, then) };
    });
    const skip = () => this.goOn(offer, { ...filled, [slot.kind]: NOTHING });
    return slot.least ? buttons : [...buttons, { label: `No ${slot.kind}`, keys: ["enter"], press: skip }];
  }

  /** @param {Action[]} endings @returns {Action[]} */
  number(endings) {
    /** @param {string} digits */
    const key = (digits) => {
      this.digits = digits.slice(0, LONGEST_NUMBER);
      this.show();
      tell(this.digits || "No number.");
    };
    const pad = [..."1234567890"].map((digit) => ({ label: digit, keys: [digit], press: () => key(this.digits + digit) }));
    const rub = { label: "Delete", keys: ["backspace"], press: () => key(this.digits.slice(0, -1)) };
    const early = () => refuse("Give the number first.");
    return [...pad, ...endings.map((each) => (this.digits ? each : { ...each, press: early })), rub];
  }
}
