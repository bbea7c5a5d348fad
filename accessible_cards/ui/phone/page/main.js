// Joins the parts: what the computer sends is shown and said, and whatever the person does becomes a line of words.
import { Connection } from "./connection.js";
import { byId, capital, keepChildren, setText, showButtons } from "./elements.js";
import { watchGestures } from "./gestures.js";
import { Hand } from "./hand.js";
import { Keys, adjust } from "./keys.js";
import { echo, refuse, tell, tellNews } from "./log.js";
import { Moves } from "./moves.js";
import { prefer, preferred, startPreferences } from "./preferences.js";
import { buzz, wakeSound } from "./sounds.js";
import { afterSpeech, hush, sayNamesAs, speak, speaks } from "./speech.js";

const SCREENS = ["code-screen", "lobby", "table"];
const A_YEAR = 365 * 24 * 3600;
const LONG_HEADLINE = 7;
const QUESTIONS = ["Repeat", "My hand", "What's the total", "Scores", "Whose turn", "Hint", "History", "Undo", "Help"];
const ABOUT_A_HAND = ["My hand", "Hint"];
const GESTURES =
  "Swipe right for the next card or button, and left to go back. Swipe down to skip past your hand, and up to return. " +
  "Tap twice anywhere to choose. Two fingers hush me.";

/** @type {Table | null} */
let table = null;
let screen = "";

const connection = new Connection({ hello, receive, needsCode, trouble });
const hand = new Hand((card) => moves.play(card), () => moves.show());
/** @type {Moves} */
const moves = new Moves(say, () => table && send({ type: "sit", name: table.name }), () => hand.marked);
const keys = new Keys(hand, moves, say);

function hello() {
  const [, seen = "0", game = ""] = document.cookie.match(/accessible-cards-seen=(\d+):([^;]*)/) ?? [];
  return { type: "hello", game, seen: parseInt(seen) };
}

/** @param {object} data */
function send(data) {
  const sent = connection.send(data);
  if (!sent) refuse("The table cannot be reached, so nothing was done.");
  return sent;
}

/** Each line carries the step that was on show, so that the table can refuse a stale one. @param {string} text */
function say(text) {
  hush();
  return table !== null && send({ type: "say", text, game: table.game, step: table.step });
}

/** @param {FromComputer} message */
function receive(message) {
  if (message.type === "table") showTable(message);
  else if (message.type === "lobby") showLobby(message);
  else if (message.type === "refused") refuse(message.why);
}

/** @param {string} why */
function trouble(why) {
  if (why && why !== byId("trouble").textContent) tell(why);
  setText(byId("trouble"), why);
  byId("trouble").hidden = !why;
}

/** True if it is a change. @param {string} name @param {string} title */
function showScreen(name, title) {
  const changed = screen !== name;
  screen = document.documentElement.dataset.screen = name;
  for (const id of SCREENS) byId(id).hidden = id !== name;
  byId("stand").hidden = name !== "table";
  setText(byId("title"), title);
  if (document.title !== title) document.title = title;
  if (name !== "table") table = null;
  return changed;
}

/** @param {string} why */
function needsCode(why) {
  if (showScreen("code-screen", "Accessible Cards")) speak("Give the code that the computer says.");
  if (why) tell(why);
  setText(byId("code-trouble"), why);
}

/** @param {Lobby} lobby */
function showLobby(lobby) {
  const was = screen;
  const asking = lobby.free.length ? "Who are you?" : "Every seat is taken.";
  const heading = lobby.playing ? asking : "Start a game at the computer.";
  const fresh = showScreen("lobby", "Accessible Cards") || heading !== byId("lobby-heading").textContent;
  setText(byId("lobby-heading"), heading);
  showButtons(byId("free"), lobby.free.map((name) => ({ label: name, press: () => send({ type: "sit", name }) })));
  const how = "If one is yours, move it to the keyboard at the computer, under Phones, and it will be free.";
  setText(byId("taken"), lobby.taken.length ? `Taken: ${lobby.taken.join(", ")}. ${how}` : "");
  byId("hand").replaceChildren();
  if (fresh) tell(was === "table" && lobby.playing ? `This phone has no seat now. ${heading}` : heading);
  if (was && was !== "lobby") byId("lobby-heading").focus();
}

/** @param {Table} next */
function showTable(next) {
  const [was, last] = [screen, table];
  showScreen("table", `${next.title}: ${next.name}`);
  table = next;
  if (next.keys) [keys.actions, keys.gameLines] = [next.keys, next.keyLines ?? []];
  if (next.saidAs) sayNamesAs(next.saidAs);
  document.documentElement.dataset.dealt = String(next.dealt);
  setText(byId("status"), next.status);
  setText(byId("headline"), next.headline);
  byId("headline").classList.toggle("long", next.headline.length > LONG_HEADLINE);
  const facts = [...next.rows, ...next.players];
  keepChildren(byId("facts"), "li", facts.map((_, place) => String(place))).forEach((item, at) => setText(item, facts[at]));
  byId("hand-section").hidden = !next.dealt;
  hand.show(next);
  moves.show(next);
  const questions = [...QUESTIONS.filter((label) => next.dealt || !ABOUT_A_HAND.includes(label)), ...next.questions.map(capital)];
  showButtons(byId("questions"), questions.map((label) => ({ label, press: () => say(label) })));
  if (was && was !== "table") byId("title").focus();
  tellNews(next);
  // A cookie, unlike the page's storage, is still there if the computer restarts on another port.
  document.cookie = `accessible-cards-seen=${next.seen}:${next.game}; max-age=${A_YEAR}; samesite=strict`;
  if (next.due && !(last?.due && kindOfMove(last) === kindOfMove(next))) beginTurn(next);
  if (next.chance && preferred("calls") !== "wait for me") {
    afterSpeech(() => connection.send({ type: "heard", game: next.game, step: next.step }));
  }
}

/** @param {Table} now */
function kindOfMove(now) {
  return now.offers.map((offer) => offer.line).join() || now.space;
}

/** @param {Table} now */
function beginTurn(now) {
  buzz();
  // A screen reader's focus is its user's to move. The page's own voice saves its listener the swipes.
  if (!speaks() || !now.dealt || document.activeElement instanceof HTMLInputElement) return;
  if (now.chance || !(hand.marking || now.hand.some((card) => card.goes))) {
    const usual = [...byId("actions").children].find((each) => each.textContent?.toLowerCase() === now.space);
    const first = usual ?? byId("actions").querySelector("button:not([aria-disabled])");
    if (first instanceof HTMLElement) first.focus();
  } else if (hand.place < 0 || now.hand[hand.place].goes === false) {
    hand.find((card) => card.goes !== false);
  }
  const focused = document.activeElement;
  if (focused instanceof HTMLButtonElement) speak(`On ${(focused.lastElementChild ?? focused).textContent}.`);
}

/** @param {string} form @param {string} box @param {(text: string) => unknown} take Gives false to keep the text. */
function onLine(form, box, take) {
  const input = /** @type {HTMLInputElement} */ (byId(box));
  byId(form).addEventListener("submit", (event) => {
    event.preventDefault();
    if (input.value.trim() && take(input.value) !== false) input.value = "";
  });
  input.addEventListener("input", (event) => event instanceof InputEvent && echo(event.data ?? "Deleted."));
}

onLine("code-screen", "code", (code) => connection.open(code));
onLine("say", "line", (text) => {
  const way = ["slower", "", "faster"].indexOf(text.trim().toLowerCase()) - 1;
  return speaks() && Math.abs(way) === 1 ? adjust("rate", way) : say(text);
});
byId("stand").onclick = () => confirm("Give up this seat?") && send({ type: "stand" });
byId("speak").onclick = () => {
  prefer("speech", "on");
  byId("title").focus();
  if (!speaks()) return tell("This browser cannot speak.");
  speak(GESTURES);
  speak(table?.status ?? (screen === "lobby" ? (byId("lobby-heading").textContent ?? "") : "Swipe to give the code."));
};
byId("stay-quiet").onclick = () => {
  prefer("speech", "off");
  byId("title").focus();
};
for (const name of ["click", "touchend", "keydown", "visibilitychange"]) document.addEventListener(name, wakeSound);
startPreferences(tell);
watchGestures();
connection.open(new URLSearchParams(location.search).get("code") ?? "");
// The code changes each evening, so a bookmark is better without it.
history.replaceState(null, "", location.pathname);
