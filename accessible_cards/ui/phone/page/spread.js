// Cards that lie in columns, with squared piles in a row above them.
import { capital, depict, make } from "./elements.js";
import { backs, face } from "./faces.js";

/** @param {Table} table */
export function isSpread(table) {
  return table.zones.some((zone) => zone.lies === "spread");
}

/**
 * Where everything lies in the grid. A spot with a `zone` is out of reach: a column's head, a pile, or one card.
 * @param {Table} table @param {[string, Card][]} cards @returns {{id: string, area: string, zone: Zone | null}[]}
 */
export function spotsOf(table, cards) {
  return table.zones.flatMap((zone) => {
    const column = table.zones.filter((each) => each.lies === zone.lies).indexOf(zone) + 1;
    /** @type {{id: string, zone: Zone | null}[]} */
    const inReach = cards.filter(([, card]) => card.place === zone.name).map(([id]) => ({ id, zone: null }));
    const whole = { id: zone.name, zone };
    if (zone.lies !== "spread") return [{ ...(inReach[0] || whole), area: `1 / ${column}` }];
    const lying = zone.cards.map((card) => ({ id: card.name, zone: { ...zone, lies: "", covered: 0, cards: [card] } }));
    return [whole, ...(inReach.length ? inReach : lying)].map((spot, row) => ({ ...spot, area: `${row + 2} / ${column}` }));
  });
}

/** @param {HTMLElement} element @param {Zone} zone */
export function drawBase(element, zone) {
  const [name, [top]] = [capital(zone.name), zone.cards.slice(-1)];
  const words = name + (zone.covered ? `, ${zone.covered} face down` : top ? "" : ", empty");
  if (zone.lies === "spread") {
    depict(element, words, () => [make("span", "base", name.replace(/\D/g, ""), make("i", "", "\u2022".repeat(zone.covered)))]);
  } else if (top) {
    depict(element, `${words}: ${top.name}`, () => [face(top)]);
  } else {
    depict(element, words, () => [zone.covered ? backs(zone.covered) : make("span", "face empty", make("small", "", name))]);
  }
}
