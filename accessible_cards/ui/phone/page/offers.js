// An offer is a line of words with blanks. These fill them in, and know nothing of any game.

export const NOTHING = { words: "", label: "", plural: "" };
export const RANK_KEYS = ["a1", "2", "3", "4", "5", "6", "7", "8", "9", "0", "j", "q", "k"].map((keys) => [...keys]);

/** @param {string} template @param {Filled} filled @param {"words" | "label"} part */
export function worded(template, filled, part) {
  const several = filled.count && filled.count.words !== "one";
  return template.replace(/\{\{|\}\}|\{(\w+)\}/g, (brace, kind) => {
    const option = filled[kind] || NOTHING;
    return kind ? (several && option.plural) || option[part] : brace[0];
  }).replace(/ +/g, " ").trim();
}

/** @param {string} text @returns {Option} */
export function option(text) {
  return { ...NOTHING, words: text, label: text };
}

/** @param {Offer} offer @param {Filled} filled */
export function nextSlot(offer, filled) {
  return offer.slots.find((slot) => !filled[slot.kind]);
}

/** @param {Offer} offer @param {string} kind */
export function slotOf(offer, kind) {
  return offer.slots.find((slot) => slot.kind === kind);
}

/** So many of one rank, as far as the offer allows. @param {Offer} offer @param {number} count @param {number} rank */
export function group(offer, count, rank) {
  const [counts, ranks] = ["count", "rank"].map((kind) => /** @type {Slot} */ (slotOf(offer, kind)).options);
  return { count: counts[Math.min(count, counts.length) - 1], rank: ranks[rank - 1] };
}

/** What some cards would honestly be called, and whether that is all of them. @param {Offer} offer @param {Card[]} cards */
export function describe(offer, cards) {
  /** @param {Card} card */
  const alike = (card) => cards.filter((other) => other.rank === card.rank).length;
  const commonest = cards.reduce((best, card) => (alike(card) > alike(best) ? card : best));
  return { described: group(offer, cards.length, commonest.rank), whole: alike(commonest) === cards.length };
}
