// Menus take the table's place while they are open. Some are the page's own, and the computer sends the rest.
import { byId, capital, setText, showButtons } from "./elements.js";
import { dropNews, echo, tell } from "./log.js";
import { PREFERENCES, cycle, described, nudge, prefer, preferred } from "./preferences.js";
import { speaks } from "./speech.js";

const QUESTIONS = ["My hand", "Sort my hand", "What's the total", "Scores", "Whose turn", "How many cards", "History"];
const ABOUT_A_HAND = ["My hand", "Sort my hand"];
const ONLY_WITH_SPEECH = ["rate", "calls"];
const WAY_BACK = "To hear me again, tap the screen twice with two fingers.";

/**
 * @typedef {object} Hooks
 * @property {() => Table | null} table
 * @property {(data: object) => boolean} send
 * @property {(line: string) => void} say
 * @property {(offer: Offer) => void} begin
 * @property {() => void} turnSpeechOn
 * @property {() => void} changed It has opened or closed.
 */

export class Menus {
  /** @param {Hooks} hooks */
  constructor(hooks) {
    this.hooks = hooks;
    this.open = "";
    this.back = () => this.close();
    /** @type {(text: string) => void} */
    this.enter = () => {};
    /** The computer has been asked for a menu, and it is still wanted. */
    this.awaited = false;
  }

  /** @param {string} title @param {Action[]} items @param {() => void} back */
  show(title, items, back, note = "") {
    const [fresh, noted] = [this.open !== title, byId("panel-note").textContent !== note];
    [this.open, this.back] = [title, back];
    byId("entry").hidden = byId("sizes").hidden = true;
    setText(byId("panel-heading"), title);
    setText(byId("panel-note"), note);
    this.hooks.changed();
    if (fresh) {
      byId("panel-heading").focus({ preventScroll: true });
      scrollTo(0, 0);
      echo(`${/\?$/.test(title) ? title : `${title}.`} ${note}`);
    } else if (noted && note) {
      tell(note);
    }
    showButtons(byId("items"), items);
  }

  close() {
    const was = this.open;
    [this.open, this.awaited] = ["", false];
    if (!was) return;
    byId("items").textContent = "";
    this.hooks.changed();
    byId("menu").focus({ preventScroll: true });
    scrollTo(0, 0);
  }

  /** @param {string} menu */
  ask(menu) {
    this.awaited = this.hooks.send({ type: "open", menu });
  }

  main() {
    const table = this.hooks.table();
    /** @param {string} label @param {string} menu */
    const sent = (label, menu) => ({ label, press: () => this.ask(menu) });
    /** @param {string} label @param {string} id */
    const below = (label, id) => ({ label, press: () => (this.close(), byId(id).focus(), echo(`${label}.`)) });
    const playing = table && [
      { label: "Ask a question", press: () => this.questions(table) },
      ...(table.dealt ? [] : [sent("Put something right", "right")]),
      sent("Sit out, or come back", "company"),
      sent("Another game", "games"),
      below("Type or dictate", "line"),
      below("What has been said", "log-heading"),
    ];
    const own = [{ label: "Settings", press: () => this.settings() }, sent("Whose phone", "seat"), this.line("Help")];
    this.show("Menu", [...(playing || []), ...own], () => (this.close(), echo("Menu closed.")));
  }

  /** @param {string} label */
  line(label) {
    return { label, press: () => (this.close(), this.hooks.say(label)) };
  }

  /** @param {Table} table */
  questions(table) {
    const usual = QUESTIONS.filter((label) => table.dealt || !ABOUT_A_HAND.includes(label));
    const labels = [...table.questions.map(capital), ...usual, "Rules", "Redo", "How's the evening going", "Results"];
    this.show("Ask a question", labels.map((label) => this.line(label)), () => this.main());
  }

  /** The two buttons for size are fixed at the top, so that they stay under the finger. */
  settings() {
    /** @param {import("./preferences.js").Preference} name @param {() => void} change */
    const changing = (name, change) => () => {
      change();
      this.settings();
      tell(`${described(name)}.`);
    };
    const names = PREFERENCES.filter((name) => name !== "size" && (speaks() || !ONLY_WITH_SPEECH.includes(name)));
    const items = names.map((name) => {
      const speech = () => (speaks() ? this.confirmSilence() : (this.hooks.turnSpeechOn(), this.settings()));
      const press = name === "speech" ? speech : changing(name, () => cycle(name));
      return { id: name, label: described(name), press };
    });
    this.show("Settings", items, () => this.main());
    setText(byId("panel-note"), `Text size: ${preferred("size")}.`);
    byId("sizes").hidden = false;
    showButtons(byId("sizes"), [
      { label: "Smaller text", light: true, press: changing("size", () => nudge("size", -1)) },
      { label: "Larger text", light: true, press: changing("size", () => nudge("size", 1)) },
    ]);
  }

  confirmSilence() {
    const silence = () => {
      echo(`Speech is off. ${WAY_BACK}`);
      prefer("speech", "off");
      this.settings();
    };
    const items = [{ label: "No, keep speaking", press: () => this.settings() }, { label: "Yes, stop", press: silence }];
    this.show("Stop speaking?", items, () => this.settings(), WAY_BACK);
  }

  /** @param {SentMenu} menu */
  take(menu) {
    if (!this.awaited) return;
    if (this.open) dropNews(".refusal");
    if (!menu.title) return this.close();
    /** @param {number} item */
    const choose = (item, text = "") => this.hooks.send({ type: "choose", menu: menu.number, item, text });
    const items = menu.items.map(({ label, ask, number, offer }, at) => {
      const press = () => {
        if (offer) return (this.close(), this.hooks.begin(offer));
        if (!ask) return choose(at);
        const box = /** @type {HTMLInputElement} */ (byId("entry-text"));
        this.show(label, [], () => this.take(menu));
        this.enter = (text) => choose(at, text);
        setText(byId("entry-label"), ask);
        byId("entry").hidden = false;
        box.setAttribute("inputmode", number ? "numeric" : "text");
        box.focus();
        echo(`${ask} Text box.`);
      };
      return { id: String(at), label, press };
    });
    this.show(menu.title, items, () => (menu.back && choose(-1)) || this.main(), menu.note);
  }
}
