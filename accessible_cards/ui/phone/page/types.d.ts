// What the computer sends. seat_view.py and seating.py make it.
interface Cue { name: string; pan: number; height: number }
interface Line { text: string; public: boolean; sound: Cue | null }
interface Card { name: string; code: string; rank: number; suit: string; goes: boolean | null; place: string }
interface Option { words: string; label: string; plural: string }
interface Slot { kind: string; options: Option[]; ask: string; label: string; usual: number | null; least: number; most: number }
interface Offer { line: string; label: string; slots: Slot[]; describes: boolean; unlike: string }
type Filled = Record<string, Option>;

interface Table {
  type: "table";
  game: string;
  step: number;
  seen: number;
  title: string;
  name: string;
  dealt: boolean;
  due: boolean;
  minded: boolean;
  status: string;
  headline: string;
  rows: string[];
  players: string[];
  hand: Card[];
  offers: Offer[];
  chance: boolean;
  questions: string[];
  choices: string[];
  space: string;
  lines: Line[];
  keys?: Record<string, string>;
  keyLines?: string[];
  /** Each name that is not said as it is spelt, with its sound. */
  saidAs?: [string, string][];
}
interface Lobby { type: "lobby"; playing: boolean; free: string[]; taken: string[] }
type FromComputer = Table | Lobby | { type: "refused"; why: string } | { type: "pong" };

/** A button. Its `id` outlasts changes to its label, and `keys` press it. */
interface Action { label: string; press: () => void; id?: string; keys?: string[] }
