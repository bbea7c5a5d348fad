// Cards as pictures.
import { make } from "./elements.js";

export const RANK_FACES = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"];
const SVG = "http://www.w3.org/2000/svg";

/** @param {Face} card */
export function face(card) {
  const picture = make("span", `face suit-${card.suit}`, make("b", "", RANK_FACES[card.rank - 1]));
  if (card.suit) {
    const use = document.createElementNS(SVG, "use");
    use.setAttributeNS("http://www.w3.org/1999/xlink", "href", `#${card.suit}`);
    picture.appendChild(document.createElementNS(SVG, "svg")).append(use);
  }
  return picture;
}

/** @param {number} count */
export function backs(count) {
  return make("span", "face back", make("b", "", String(count)));
}
