// What is on the table: the players, the pegboard, the cards that all can see, and the board's rounds.
import { byId, childrenOf, depict, keepChildren, make, setText } from "./elements.js";
import { backs, face } from "./faces.js";
import { isSpread } from "./spread.js";

const LONG_HEADLINE = 4;
const MOST_IN_TWO_COLUMNS = 4;
const MOST_UNSQUEEZED = 4;

/** @param {Element} parent @param {string} tag @param {unknown[]} things */
function oneEach(parent, tag, things) {
  return keepChildren(parent, tag, things.map((_, place) => String(place)));
}

/** @param {Table} table @param {(offer: Offer, filled: Filled) => void} mend */
export function drawTable(table, mend) {
  drawPlayers(table.players);
  drawPegs(table);
  // Where there are rounds, the players' own scores are the large line.
  const headline = table.mend && !table.over ? "" : table.headline;
  setText(byId("headline"), headline);
  byId("headline").classList.toggle("long", headline.length > LONG_HEADLINE);
  byId("table").classList.toggle("scores", Boolean(table.mend));
  const zones = isSpread(table) ? [] : table.zones.filter((zone) => !table.hand.some((card) => card.place === zone.name));
  drawZones(zones.filter((zone) => zone.cards.length || zone.covered));
  drawRounds(table, mend);
}

export function clearTable() {
  for (const id of ["players", "pegs", "headline", "zones"]) byId(id).textContent = "";
}

/** @param {Player[]} players */
function drawPlayers(players) {
  byId("players").classList.toggle("many", players.length > MOST_IN_TWO_COLUMNS);
  oneEach(byId("players"), "li", players).forEach((item, at) => {
    const { name, standing, dealer, toPlay, out } = players[at];
    const notes = [standing, dealer && "dealer", toPlay && "to play"].filter(Boolean).join(", ");
    item.className = toPlay ? "to-play" : out ? "out" : "";
    depict(item, notes ? `${name}: ${notes}` : name, () => [
      make("b", "", name, dealer ? make("i", "", "D") : ""),
      make("span", "", standing),
    ]);
  });
}

/** @param {Table} table */
function drawPegs({ pegs, target }) {
  /** @param {string} kind @param {number} score */
  const peg = (kind, score) => {
    const element = make("i", kind);
    element.style.left = `${(100 * Math.min(score, target)) / target}%`;
    return element;
  };
  byId("pegs").textContent = "";
  for (const { name, front, back } of pegs) {
    const track = make("span", "track", peg("behind", back), peg("ahead", front));
    byId("pegs").append(make("div", "", make("b", "", name), track, make("b", "", `${front}/${target}`)));
  }
}

/** @param {Zone[]} zones */
function drawZones(zones) {
  keepChildren(byId("zones"), "li", zones.map((zone) => zone.name)).forEach((item, at) => {
    const { words, label, covered, cards } = zones[at];
    item.classList.toggle("squeezed", cards.length > MOST_UNSQUEEZED);
    depict(item, words, () => [make("small", "", label), make("span", "fan", covered ? backs(covered) : "", ...cards.map(face))]);
  });
}

/** The latest round comes first. @param {Table} table @param {(offer: Offer, filled: Filled) => void} mend */
function drawRounds({ rounds, players, mend: offer }, mend) {
  const [head, body] = childrenOf(byId("rounds"));
  const [headings, rows] = [["Round", ...players.map((player) => player.name)], [...rounds].reverse()];
  /** @param {string} text */
  const option = (text) => ({ words: text, label: text, plural: "" });
  byId("rounds").hidden = !rounds.length;
  oneEach(head.children[0], "th", headings).forEach((cell, at) => setText(cell, headings[at]));
  keepChildren(body, "tr", rows.map((row) => String(row.number))).forEach((row, at) => {
    const { number, points } = rows[at];
    const [first, ...cells] = oneEach(row, "td", headings);
    setText(first, String(number));
    cells.forEach((cell, seat) => {
      const [button] = keepChildren(cell, "button", ["mend"]);
      const [name, score] = [players[seat].name, points[seat]];
      const words = `${score === null ? "No score" : score} for ${name} in round ${number}. Change it`;
      depict(button, words, () => [score === null ? "\u2013" : String(score)]);
      button.onclick = () => offer && mend(offer, { seat: option(name), place: option(String(number)) });
    });
  });
}
