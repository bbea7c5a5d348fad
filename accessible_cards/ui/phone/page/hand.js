// The cards in reach, as buttons. The focus and the marks stay on the same cards however the hand changes around them.
import { byId, depict, keepChildren } from "./elements.js";
import { face } from "./faces.js";
import { echo } from "./log.js";
import { drawBase, isSpread, spotsOf } from "./spread.js";
import { play } from "./sounds.js";

/** The most cards for each size of card. @type {[number, string][]} */
const SIZES = [[4, "few"], [6, "six"], [14, "some"], [Infinity, "many"]];

export class Hand {
  /** @param {(card: Card) => void} onPlay @param {() => void} onMark */
  constructor(onPlay, onMark) {
    this.onPlay = onPlay;
    this.onMark = onMark;
    /** By id, which tells apart the copies of a card from several packs. @type {Map<string, Card>} */
    this.cards = new Map();
    /** @type {Set<string>} */
    this.marks = new Set();
    this.marking = false;
  }

  get buttons() {
    return Array.from(byId("hand").querySelectorAll("button"));
  }

  /** -1 when the focus is elsewhere. */
  get place() {
    return this.buttons.findIndex((button) => button === document.activeElement);
  }

  get marked() {
    return [...this.cards].filter(([id]) => this.marks.has(id)).map(([, card]) => card);
  }

  /** True if the card in focus has gone, so that the focus is on another. @param {Table} table */
  show(table) {
    const place = this.place;
    this.cards = new Map();
    for (const card of table.hand) {
      let id = card.code;
      while (this.cards.has(id)) id += " twin";
      this.cards.set(id, card);
    }
    this.marking = table.offers.some((offer) => offer.label && offer.slots[0].kind === "cards");
    this.marks = new Set([...this.marks].filter((id) => this.marking && this.cards.has(id)));
    const cards = [...this.cards];
    const spread = isSpread(table);
    const spots = spread ? spotsOf(table, cards) : cards.map(([id]) => ({ id, area: "", zone: null }));
    byId("hand").className = spread ? "spread" : SIZES.filter(([most]) => cards.length <= most)[0][1];
    const tags = spots.map((spot) => (spot.zone ? "p" : "button"));
    keepChildren(byId("hand"), tags, spots.map((spot) => spot.id)).forEach((element, at) => {
      const { id, area, zone } = spots[at];
      element.style.gridArea = area;
      element.classList.toggle("top", area.startsWith("1 /"));
      if (zone) drawBase(element, zone);
      else this.draw(element, id, /** @type {Card} */ (this.cards.get(id)), spread);
    });
    const lost = place >= 0 && this.place < 0;
    if (lost) (this.buttons[Math.min(place, cards.length - 1)] || byId("hand-heading")).focus({ preventScroll: true });
    return lost;
  }

  clear() {
    this.cards.clear();
    this.marks.clear();
    byId("hand").textContent = "";
  }

  /** Moves on to the next card that is wanted, going round. @param {(card: Card, marked: boolean) => unknown} wanted */
  find(wanted, from = this.place + 1) {
    const cards = [...this.cards];
    const order = cards.map((_, step) => (from + step) % cards.length);
    const found = order.find((place) => wanted(cards[place][1], this.marks.has(cards[place][0])));
    if (found !== undefined) this.buttons[found].focus();
    return found !== undefined;
  }

  /** Marks it, or plays it. @param {HTMLElement} button */
  press(button) {
    const id = button.dataset.id || "";
    const card = /** @type {Card} */ (this.cards.get(id));
    if (!this.marking) return this.onPlay(card);
    if (!this.marks.delete(id)) this.marks.add(id);
    button.setAttribute("aria-pressed", String(this.marks.has(id)));
    play("mark");
    echo(this.marks.has(id) ? "Marked." : "Unmarked.");
    this.onMark();
  }

  /** @param {HTMLElement} button @param {string} id @param {Card} card @param {boolean} spread Then few cards go. */
  draw(button, id, card, spread) {
    const goes = spread ? card.goes && "can move" : card.goes === false && "does not go";
    const words = [card.name, card.place, card.meld && `meld ${card.meld}`, goes].filter(Boolean).join(", ");
    depict(button, words, () => [face(card)]);
    button.classList.toggle("goes", spread && Boolean(card.goes));
    button.dataset.meld = card.meld ? ["even", "odd"][card.meld % 2] : "";
    button.onclick = () => this.press(button);
    button.onfocus = () => card.goes && play("playable");
    button.classList.toggle("stuck", !spread && card.goes === false);
    button.classList.toggle("light", this.marking);
    if (this.marking) button.setAttribute("aria-pressed", String(this.marks.has(id)));
    else button.removeAttribute("aria-pressed");
  }
}
