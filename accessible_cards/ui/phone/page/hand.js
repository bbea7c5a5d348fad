// My cards, as buttons. The focus and the marks stay on the same cards however the hand changes around them.
import { byId, childrenOf, keepChildren, setText } from "./elements.js";
import { echo } from "./log.js";
import { play } from "./sounds.js";

const FACES = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"];
/** Each is followed by the sign that keeps a phone from drawing it as an emoji. @type {Record<string, string>} */
const SUIT_SIGNS = { C: "\u2663\ufe0e", D: "\u2666\ufe0e", H: "\u2665\ufe0e", S: "\u2660\ufe0e" };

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
    return childrenOf(byId("hand"));
  }

  /** -1 when the focus is elsewhere. */
  get place() {
    return this.buttons.findIndex((button) => button === document.activeElement);
  }

  get marked() {
    return [...this.cards].filter(([id]) => this.marks.has(id)).map(([, card]) => card);
  }

  /** @param {Table} table */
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
    keepChildren(byId("hand"), "button", [...this.cards.keys()]).forEach((button, at) => this.draw(button, ...cards[at]));
    if (place >= 0 && this.place < 0) {
      const neighbour = this.buttons[Math.min(place, cards.length - 1)] ?? byId("hand-heading");
      neighbour.focus({ preventScroll: true });
    }
  }

  /** Moves on to the next card that is wanted, going round. @param {(card: Card) => unknown} wanted */
  find(wanted) {
    const cards = [...this.cards.values()];
    const order = cards.map((_, step) => (this.place + 1 + step) % cards.length);
    const found = order.find((place) => wanted(cards[place]));
    if (found !== undefined) this.buttons[found].focus();
    return found !== undefined;
  }

  /** @param {HTMLElement} button @param {string} id @param {Card} card */
  draw(button, id, card) {
    if (!button.firstChild) {
      const face = Object.assign(document.createElement("span"), { className: "face" });
      face.textContent = FACES[card.rank - 1] + SUIT_SIGNS[card.suit];
      face.setAttribute("aria-hidden", "true");
      button.append(face, document.createElement("span"));
      button.dataset.suit = card.suit;
      button.onclick = () => (this.marking ? this.toggle(button, id) : this.onPlay(card));
      button.onfocus = () => this.cards.get(id)?.goes && play("playable");
    }
    setText(button.children[1], [card.name, card.place, card.goes === false && "does not go"].filter(Boolean).join(", "));
    button.classList.toggle("stuck", card.goes === false);
    if (this.marking) button.setAttribute("aria-pressed", String(this.marks.has(id)));
    else button.removeAttribute("aria-pressed");
  }

  /** @param {HTMLElement} button @param {string} id */
  toggle(button, id) {
    if (!this.marks.delete(id)) this.marks.add(id);
    button.setAttribute("aria-pressed", String(this.marks.has(id)));
    play("mark");
    echo(this.marks.has(id) ? "Marked." : "Unmarked.");
    this.onMark();
  }
}
