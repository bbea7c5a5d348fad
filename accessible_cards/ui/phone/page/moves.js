// What I can do now, as buttons. A move of several parts is keyed a part at a time, and ends as one line of words.
import { byId, capital, setText, showButtons } from "./elements.js";
import { refuse, tell } from "./log.js";

const NUMBERS = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];
const RANKS = ["ace", ...NUMBERS.slice(1), "jack", "queen", "king"];
const SUITS = ["clubs", "diamonds", "hearts", "spades"];
const LONGEST_NUMBER = 6;
export const RANK_KEYS = ["a1", "2", "3", "4", "5", "6", "7", "8", "9", "0", "j", "q", "k"].map((keys) => [...keys]);

/** @param {number} count @param {number} rank */
function group(count, rank) {
  const word = RANKS[rank - 1];
  return `${NUMBERS[count - 1]} ${count === 1 ? word : word + (word === "six" ? "es" : "s")}`;
}

export class Moves {
  /** @param {(line: string) => void} say @param {() => void} sitDown @param {() => Card[]} marked */
  constructor(say, sitDown, marked) {
    this.say = say;
    this.sitDown = sitDown;
    this.marked = marked;
    /** @type {Action[]} */
    this.offered = [];
    /** The part of a move that is being asked for. @type {{title: string, actions: () => Action[]} | null} */
    this.stage = null;
    this.digits = "";
    /** @type {Table | null} */
    this.table = null;
  }

  /** @param {Table | null} table */
  show(table = this.table) {
    if (!table) return;
    const last = this.table;
    // On the board a score half keyed is still good after someone else's.
    if (last?.game !== table.game || last.wants !== table.wants || (last.step !== table.step && table.wants !== "name")) {
      this.stage = null;
      this.digits = "";
    }
    this.table = table;
    const cancel = { label: "Cancel", keys: ["escape", "backspace"], press: () => this.go(null) };
    this.offered = this.stage ? [...this.stage.actions(), cancel] : this.firstParts(table);
    setText(byId("keyed"), `${this.stage?.title ?? ""} ${this.digits}`.trim());
    showButtons(byId("actions"), this.offered);
  }

  /** @param {Moves["stage"]} stage */
  go(stage) {
    const within = byId("actions").contains(document.activeElement);
    this.stage = stage;
    this.digits = "";
    if (within) byId("actions-heading").focus({ preventScroll: true });
    this.show();
    if (stage) tell(stage.title);
  }

  /** @param {string} line */
  send(line) {
    this.say(line);
    if (this.stage || this.digits) this.go(null);
  }

  /** @param {Table} table @returns {Action[]} */
  firstParts(table) {
    if (table.minded) return [{ label: "Take my seat back from the computer", press: this.sitDown }];
    const words = table.choices.map((line) => {
      const keys = ["yes", "no", ...SUITS].includes(line) ? [line[0]] : RANK_KEYS[RANKS.indexOf(line)];
      return { label: capital(line), keys, press: () => this.send(line) };
    });
    return [...words, ...(table.dealt ? this.withDealtCards(table) : this.withRealCards(table))];
  }

  /** @param {Table} table @returns {Action[]} */
  withDealtCards(table) {
    const cards = this.marked();
    const { count, line } = table.picking;
    const filled = line.replace("{cards}", cards.map((card) => card.code).join(" "));
    if (table.wants === "number") return this.number((digits) => [this.ending("Enter", digits)]);
    if (table.wants === "marked_cards") {
      const verb = capital(line.split(" ")[0]);
      const short = () => refuse(`Mark ${NUMBERS[count - 1]} first: ${cards.length} marked.`);
      const press = cards.length === count ? () => this.send(filled) : short;
      return [{ id: "lay", label: `${verb} the marked card${count > 1 ? "s" : ""}`, press }];
    }
    if (table.wants !== "group") return [];
    if (!cards.length) return [{ id: "lay", label: "Lay the marked cards", press: () => refuse("Mark your cards first.") }];
    /** @param {Card} card */
    const alike = (card) => cards.filter((other) => other.rank === card.rank).length;
    const commonest = cards.reduce((best, card) => (alike(card) > alike(best) ? card : best));
    const claim = group(Math.min(cards.length, count), commonest.rank);
    const label = `Lay as ${claim}${alike(commonest) === cards.length ? "" : ", a lie"}`;
    const other = { title: "Claim how many?", actions: () => this.groups(count, filled) };
    return [
      { id: "lay", label, press: () => this.send(filled.replace("{group}", claim)) },
      { label: "Claim something else", press: () => this.go(other) },
    ];
  }

  /** @param {Table} table @returns {Action[]} */
  withRealCards(table) {
    switch (table.wants) {
      case "card":
        return this.ranks((rank) => capital(RANKS[rank - 1]), (rank) => this.send(`play ${RANKS[rank - 1]}`));
      case "suited_card":
      case "card_and_maybe_suit":
        return this.ranks((rank) => capital(RANKS[rank - 1]), (rank) => this.askSuit(RANKS[rank - 1], table.wants));
      case "group":
        return this.groups(table.picking.count, table.picking.line);
      case "number":
        return this.number((digits) => [this.ending("Enter", digits)]);
      case "name":
        return table.names.map((name) => this.scoring(name, table.inLives));
    }
    return [];
  }

  /** @param {(rank: number) => string} label @param {(rank: number) => void} press @returns {Action[]} */
  ranks(label, press) {
    return RANK_KEYS.map((keys, place) => ({ label: label(place + 1), keys, press: () => press(place + 1) }));
  }

  /** @param {string} rank @param {string} wants */
  askSuit(rank, wants) {
    const suits = SUITS.map((suit) => ({ ...this.ending(capital(suit), `play ${rank} of ${suit}`), keys: [suit[0]] }));
    const actions = wants === "suited_card" ? suits : [...suits, this.ending("No suit", `play ${rank}`)];
    this.go({ title: `${capital(rank)} of?`, actions: () => actions });
  }

  /** A number, then a rank. @param {number} largest @param {string} line @returns {Action[]} */
  groups(largest, line) {
    return NUMBERS.slice(0, largest).map((word, place) => {
      /** @param {number} rank */
      const claim = (rank) => group(place + 1, rank);
      const actions = () => this.ranks((rank) => capital(claim(rank)), (rank) => this.send(line.replace("{group}", claim(rank))));
      const press = () => this.go({ title: `${capital(word)} of which rank?`, actions });
      return { label: `Claim ${word}`, keys: RANK_KEYS[place], press };
    });
  }

  /** @param {string} name @param {boolean} inLives @returns {Action} */
  scoring(name, inLives) {
    if (inLives) return { label: `${name} loses a life`, press: () => this.send(`${name} loses a life`) };
    const actions = () => this.number((digits) => [
      this.ending("Add", `${name} pegs ${digits}`),
      { ...this.ending("Take off", `${name} minus ${digits}`), keys: [] },
    ]);
    return { label: `Score for ${name}`, press: () => this.go({ title: `Points for ${name}?`, actions }) };
  }

  /** @param {(digits: string) => Action[]} endings @returns {Action[]} */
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
    return [...pad, ...endings(this.digits).map((each) => (this.digits ? each : { ...each, press: early })), rub];
  }

  /** @param {string} label @param {string} line @returns {Action} */
  ending(label, line) {
    return { label, keys: ["enter"], press: () => this.send(line) };
  }
}
