// Cards that lie in columns, with squared piles in a row above them.
import { capital, depict, make } from "./elements.js";
import { backs } from "./faces.js";

/** @param {Table} table */
export function isSpread(table) {
  return table.zones.some((zone) => zone.lies === "spread");
}

/**
 * Where each card in reach lies in the grid. A spot with a `zone` is that zone's base, or its face-down cards.
 * @param {Table} table @param {[string, Card][]} cards @returns {{id: string, area: string, zone: Zone | null}[]}
 */
export function spotsOf(table, cards) {
  return table.zones.flatMap((zone) => {
    const alike = table.zones.filter((each) => each.lies === zone.lies);
    const ids = cards.filter(([, card]) => card.place === zone.name).map(([id]) => id);
    const base = zone.lies === "spread" || !ids.length ? [`base of ${zone.name}`] : [];
    return [...base, ...ids].map((id, row) => ({
      id,
      area: `${zone.lies === "spread" ? row + 2 : 1} / ${alike.indexOf(zone) + 1}`,
      zone: base.includes(id) ? zone : null,
    }));
  });
}

/** @param {HTMLElement} element @param {Zone} zone */
export function drawBase(element, zone) {
  const state = zone.covered ? `, ${zone.covered} face down` : zone.cards.length ? "" : ", empty";
  depict(element, capital(zone.name) + state, () => [zone.covered ? backs(zone.covered) : make("span", "face empty")]);
}
