// Playing from the keyboard.

import { SUITS } from "../../cards.js";
import { targetOf } from "../../dom.js";
import { state } from "../../state.js";
import { takeAdvice } from "../analysis/advice.js";
import { toggleGuide } from "../analysis/guide.js";
import { askForHint } from "../analysis/hints.js";
import { solve } from "../analysis/solution.js";
import { openCorrection } from "../entry/correction.js";
import { openDealer } from "../entry/dealer.js";
import { isOnTable } from "../game.js";
import { COLUMNS } from "../position.js";
import { stepBack, stepForward, toggleAutoplay } from "../timeline.js";
import { board, buttonsOf, topOf } from "./board.js";
import { draw, release, undo } from "./play.js";

const TOP_ROW = ["stock", "waste", "waste", ...SUITS];
const PILES = [...new Set(TOP_ROW), ...COLUMNS];

/** On the table the arrows go from card to card instead. @type {Record<string, () => unknown>} */
const ACTIONS = {
  ArrowLeft: stepBack,
  ArrowRight: stepForward,
  Escape: release,
  a: toggleAutoplay,
  c: openCorrection,
  d: draw,
  g: toggleGuide,
  h: askForHint,
  n: openDealer,
  p: takeAdvice,
  r: stepForward,
  s: solve,
  u: undo,
  w: () => topOf("waste")?.focus(),
};
// A key that is held down may step through the game, but plays no second move.
const REPEATING = /^(Arrow.*|[ruz])$/i;

addEventListener("keydown", (event) => {
  if (!isOnTable() || state.dialog || state.keyPrompt) return;
  const action = actionFor(event);
  const isStuckDown = event.repeat && !REPEATING.test(event.key);
  if (action || (isStuckDown && event.key === "Enter")) event.preventDefault();
  if (action && !isStuckDown) action();
});

/** @param {KeyboardEvent} event */
function actionFor(event) {
  const { key, altKey, ctrlKey, metaKey, shiftKey } = event;
  const target = targetOf(event);
  const letter = key.length === 1 ? key.toLowerCase() : key;
  if (ctrlKey || metaKey) return letter === "z" && (shiftKey ? stepForward : undo);
  if (altKey || target.matches("select")) return null;
  if (key.startsWith("Arrow")) {
    if (board.contains(target)) return () => neighbour(target, key)?.focus();
    if (target.matches("input")) return null;
  }
  if (COLUMNS.includes(`t${key}`)) return () => topOf(`t${key}`)?.focus();
  return ACTIONS[letter];
}

/** The card that an arrow key leads to. @param {HTMLElement} from @param {string} key */
function neighbour(from, key) {
  const pile = from.parentElement?.dataset.pile ?? "";
  const across = { ArrowLeft: PILES.length - 1, ArrowRight: 1 }[key];
  if (across) return topOf(PILES[(PILES.indexOf(pile) + across) % PILES.length]);
  const column = Math.max(COLUMNS.indexOf(pile), TOP_ROW.indexOf(pile));
  const stops = [TOP_ROW[column], COLUMNS[column]].flatMap(buttonsOf);
  return stops[
    stops.indexOf(/** @type {HTMLButtonElement} */ (from)) + (key === "ArrowUp" ? -1 : 1)
  ];
}
