// Joins the parts: what the computer sends is shown and said, and whatever the person does becomes a line of words.
import { Connection } from "./connection.js";
import { byId, childrenOf, setText, showButtons, wordsOf } from "./elements.js";
import { LESSON, watchGestures } from "./gestures.js";
import { Hand } from "./hand.js";
import { Keys, adjust } from "./keys.js";
import { bringIntoView, fit, holdStill, watchLayout } from "./layout.js";
import { answer, dropNews, echo, forgetWhatWasSaid, refuse, report, showLatest, tell, tellNews } from "./log.js";
import { Menus } from "./menus.js";
import { Moves } from "./moves.js";
import { hasChosen, prefer, preferred, startPreferences, takePreferences } from "./preferences.js";
import { buzz, wakeSound } from "./sounds.js";
import { afterSpeech, hush, sayNamesAs, showWhetherHeld, speak, speaks, wakeSpeech } from "./speech.js";
import { clearTable, drawTable } from "./table.js";
import { guardTaps } from "./taps.js";

const A_YEAR = 365 * 24 * 3600;
const TITLE = "Accessible Cards";
const HELP = "Choose your name to take your seat. Menu has the settings.";

/** @type {Table | null} */
let table = null;
/** What a yes or no would answer. */
let question = "";
let screen = "";
/** What to do once the table has taken the last line. */
let sent = { ticket: 0, taken: () => {} };

const connection = new Connection({ hello, receive, needsCode, trouble });
const hand = new Hand((card) => moves.play(card), () => moves.show());
/** @type {Moves} */
const moves = new Moves({
  say,
  sitDown: () => table && send({ type: "sit", name: table.name }),
  marked: () => hand.marked,
  anotherGame: () => menus.ask("games"),
});
/** @type {Menus} */
const menus = new Menus({
  table: () => table,
  send,
  say,
  begin: (offer) => moves.goOn(offer, {}),
  changed: showParts,
  turnSpeechOn,
});
const keys = new Keys(hand, moves, menus, say);

function hello() {
  const [, seen = "0", game = ""] = document.cookie.match(/accessible-cards-seen=(\d+):([^;]*)/) || [];
  return { type: "hello", game, seen: parseInt(seen) };
}

/** @param {object} data */
function send(data) {
  const went = connection.send(data);
  if (!went) refuse("The table cannot be reached, so nothing was done.");
  return went;
}

/** Each line carries what was on show, so that the table can refuse a stale one. @param {string} text */
function say(text, taken = () => {}) {
  hush();
  if (text.trim().toLowerCase() === "help") {
    if (!table) answer(HELP);
    speak(LESSON);
    if (!table) return true;
  }
  sent = { ticket: sent.ticket + 1, taken };
  return send({ type: "say", text, game: table ? table.game : "", step: table ? table.step : 0, question, ticket: sent.ticket });
}

/** @param {FromComputer} message */
function receive(message) {
  if (message.type === "table") showTable(message);
  else if (message.type === "lobby") showLobby(message);
  else if (message.type === "menu") menus.take(message);
  else if (message.type === "preferences") takePreferences(message.preferences);
  else if (message.type === "refused") refuse(message.why);
  else if (message.type === "answered" && message.taken && message.ticket === sent.ticket) sent.taken();
}

/** @param {string} why */
function trouble(why) {
  if (why && why !== byId("trouble").textContent) report(why);
  setText(byId("trouble"), why);
  byId("trouble").hidden = !why;
}

function showParts() {
  const shown = (document.documentElement.dataset.screen = menus.open ? "panel" : screen);
  for (const id of ["code-screen", "lobby", "panel", "table"]) byId(id).hidden = id !== shown;
  for (const id of ["doing", "status", "say"]) byId(id).hidden = shown !== "table";
  byId("hand-section").hidden = !(shown === "table" && table && table.dealt);
  byId("said").hidden = byId("menu").hidden = shown === "panel";
  byId("back").hidden = shown !== "panel";
  byId("asking").hidden = hasChosen("speech") || shown === "panel";
  showWhetherHeld();
  fit();
  showLatest();
}

/** Nothing of one person's seat is left for whoever has the phone next. @param {string} name @param {Table | null} next */
function showScreen(name, next) {
  const changed = screen !== name;
  if (table && !(next && next.sitter === table.sitter)) {
    forgetWhatWasSaid();
    for (const part of [hand, moves]) part.clear();
    clearTable();
  }
  // That game may be resumed, and this phone may now lie on the table.
  if (table && next && table.game !== next.game && table.dealt && !table.over) forgetWhatWasSaid();
  if (changed || (table && next && table.game !== next.game)) {
    menus.close();
    dropNews();
  }
  [screen, table] = [name, next];
  document.title = next ? `${next.title}: ${next.name}` : TITLE;
  setText(byId("title"), document.title);
  showParts();
  return changed;
}

/** @param {string} asked @param {boolean} mine */
function follow(asked, mine) {
  if (mine && asked && asked !== question) {
    menus.close();
    buzz();
  }
  question = asked;
}

/** @param {string} why */
function needsCode(why) {
  if (showScreen("code-screen", null)) speak("Give the code that the computer says.");
  if (why) refuse(why);
}

/** @param {Lobby} lobby */
function showLobby(lobby) {
  const was = screen;
  const heading = lobby.question || lobby.heading;
  const fresh = showScreen("lobby", null) || heading !== byId("lobby-heading").textContent;
  follow(lobby.question, true);
  setText(byId("lobby-heading"), heading);
  setText(byId("lobby-note"), lobby.question ? "" : lobby.note);
  if (fresh && was && !menus.open) byId("lobby-heading").focus();
  const names = lobby.free.map((name) => ({ label: name, press: () => send({ type: "sit", name }) }));
  const answers = ["Yes", "No"].map((label) => ({ label, press: () => say(label) }));
  showButtons(byId("free"), lobby.question ? answers : names);
  showButtons(byId("more"), lobby.more.map(([menu, label]) => ({ label, press: () => menus.ask(menu) })));
  if (was === "table") answer(lobby.playing ? "This phone has no seat now." : "The computer has closed that game.");
  tellNews(lobby.lines.filter((line) => line.text !== heading), { dealt: true, status: "" }, true);
  if (fresh) (speaks() ? speak : tell)(`${heading} ${byId("lobby-note").textContent}`);
}

/** @param {Table} next */
function showTable(next) {
  const [was, last] = [screen, table];
  showScreen("table", next);
  follow(next.question, next.choices.includes("yes"));
  if (next.keys) [keys.actions, keys.gameLines] = [next.keys, next.keyLines || []];
  if (next.saidAs) sayNamesAs(next.saidAs);
  document.documentElement.dataset.dealt = String(next.dealt);
  drawTable(next, (offer, filled) => moves.goOn(offer, filled));
  const focusMoved = hand.show(next);
  const tools = ["Undo", "Repeat", next.dealt ? "Hint" : "Scores"];
  showButtons(byId("tools"), tools.map((label) => ({ label, press: () => say(label) })));
  moves.show(next);
  if (was && was !== "table") byId("title").focus();
  tellNews(next.lines, next, Boolean(last && last.game === next.game && last.step === next.step));
  holdStill();
  const asked = next.question && next.choices.includes("yes") && !(last && last.question === next.question);
  if (asked || (next.due && !(last && last.due) && byId("brought").hidden)) bringIntoView(next.status, byId("status"), true);
  // A cookie, unlike the page's storage, is still there if the computer restarts on another port.
  document.cookie = `accessible-cards-seen=${next.seen}:${next.game}; max-age=${A_YEAR}; samesite=strict`;
  if (next.due && !(last && last.due && kindOfMove(last) === kindOfMove(next))) beginTurn(next);
  else if (asked) toButton("no");
  else if (focusMoved) sayWhereIAm();
  if (next.chance && preferred("calls") !== "wait for me") {
    afterSpeech(() => connection.send({ type: "heard", game: next.game, step: next.step }));
  }
}

/** @param {Table} now */
function kindOfMove(now) {
  return now.offers.map((offer) => offer.line).join() || now.space;
}

/** A screen reader's focus is its user's to move. The page's own voice saves its listener the swipes. */
function mayLead() {
  return speaks() && !menus.open && !(document.activeElement instanceof HTMLInputElement);
}

/** @param {Table} now */
function beginTurn(now) {
  buzz();
  if (!mayLead() || !now.dealt) return;
  if (now.chance || !(hand.marking || now.hand.some((card) => card.goes))) return toButton(now.space);
  if (hand.place < 0 || now.hand[hand.place].goes === false) hand.find((card) => card.goes !== false);
  sayWhereIAm();
}

/** @param {string} line */
function toButton(line) {
  const buttons = [...childrenOf(byId("calls")), ...childrenOf(byId("pad"))].filter((each) => each.onclick);
  const button = buttons.find((each) => wordsOf(each).toLowerCase() === line) || buttons[0];
  if (!mayLead() || !button) return;
  button.focus();
  sayWhereIAm();
}

function sayWhereIAm() {
  if (document.activeElement instanceof HTMLButtonElement) speak(`On ${wordsOf(document.activeElement)}.`);
}

/** @param {string} form @param {string} box @param {(text: string) => unknown} take Gives false to keep the text. */
function onLine(form, box, take) {
  const input = /** @type {HTMLInputElement} */ (byId(box));
  byId(form).addEventListener("submit", (event) => {
    event.preventDefault();
    if (input.value.trim() && take(input.value) !== false) input.value = "";
  });
  input.addEventListener("input", (event) => event instanceof InputEvent && echo(event.data || "Deleted."));
}

function turnSpeechOn() {
  prefer("speech", "on");
  byId("title").focus();
  if (!speaks()) return answer("This browser cannot speak.");
  speak(`Speech is on. ${LESSON}`);
  speak(menus.open || (table ? table.status : screen === "lobby" ? wordsOf(byId("lobby-heading")) : "Swipe to give the code."));
  wakeSpeech();
}

onLine("code-screen", "code", (code) => connection.open(code));
onLine("entry", "entry-text", (text) => menus.enter(text));
onLine("say", "line", (text) => {
  if (text.trim().toLowerCase() === "menu") return menus.main();
  const way = ["slower", "", "faster"].indexOf(text.trim().toLowerCase()) - 1;
  return speaks() && Math.abs(way) === 1 ? adjust("rate", way) : say(text);
});
byId("speak").onclick = turnSpeechOn;
byId("stay-quiet").onclick = () => {
  prefer("speech", "off");
  byId("title").focus();
};
byId("menu").onclick = () => menus.main();
byId("back").onclick = () => menus.back();
for (const name of ["click", "touchend", "keydown"]) document.addEventListener(name, wakeSound, true);
guardTaps();
watchLayout();
window.addEventListener("resize", showLatest);
watchGestures(turnSpeechOn);
startPreferences({ changed: showParts, send: (preferences) => connection.send({ type: "prefer", preferences }) });
connection.open();
