// The live verdict on the position or, while cards are unseen, its odds.

import { withCards } from "../../cards.js";
import { byId, fill, html, icon, link, onClick, setIconButton, update } from "../../dom.js";
import { explain } from "../../errors.js";
import { runJob } from "../../server/api.js";
import { set, state, watch } from "../../state.js";
import { pause } from "../../waiting.js";
import { percent } from "../../words.js";
import {
  currentText,
  fetchLegalMoves,
  hasUnseenCards,
  isGameWon,
  isOnTable,
  lineVerdicts,
  positionRequest,
  recordVerdicts,
} from "../game.js";
import { isFresh, readPosition } from "../position.js";
import { atDraw } from "../rules.js";
import { startGuide } from "./guide.js";
import { seeWhy } from "./review.js";

// A player who is hurrying on needs no verdict, and a quick one leaves the worker free for hints.
const SETTLE_SECONDS = 0.25;
const QUICK_SECONDS = 2;
const THOROUGH_SECONDS = 30;
const THOROUGH_SAMPLES = 400;
const WIDEST_INTERVAL = 0.25;

/**
 * @typedef {object} Badge
 * @property {string} kind
 * @property {string} [emblem] The name of its icon. Without one, it has a spinner.
 * @property {string} title
 * @property {string} note
 * @property {Action | false} [action]
 */
const LOST = { kind: "unwinnable", emblem: "close", title: "Lost" };
const BADGES = {
  hidden: {
    kind: "hidden",
    emblem: "hidden",
    title: "Verdict hidden",
    note: "You are on your own.",
  },
  thinking: { kind: "thinking", title: "Thinking…", note: "Looking for a win." },
  won: { kind: "won", emblem: "tick", title: "Won", note: "Every card is home." },
  winnable: {
    kind: "winnable",
    emblem: "tick",
    title: "Winnable",
    note: "A win exists from here.",
  },
  lost: { ...LOST, note: "No play wins from here." },
  stuck: { ...LOST, note: "You are stuck: no move gets anywhere." },
  unknown: { kind: "unknown", emblem: "unknown", title: "Unknown", note: "Time ran out." },
};
const THINK_LONGER = { label: "Think longer", run: () => search(true) };

let searching = new AbortController();
let wordsOnShow = "";

const currentVerdict = () => lineVerdicts()[state.at];

/** Finds out what is not yet known about the position, in place of any earlier search. */
async function search(isThorough = false) {
  searching.abort();
  searching = new AbortController();
  const { signal } = searching;
  set({ search: { isThorough } });
  const isKnown = currentVerdict() === "winnable" || (state.odds.has(currentText()) && !isThorough);
  if (!isOnTable() || state.isVerdictHidden || state.pendingMove || isKnown) return;
  try {
    await pause(SETTLE_SECONDS, signal);
    const { stuck } = await fetchLegalMoves();
    signal.throwIfAborted();
    const onProgress = () => set({ search: { status: "slow", isThorough } });
    if (currentVerdict() === "unknown") await judge(isThorough, { signal, onProgress });
    set({ search: { status: stuck ? "stuck" : "undecided" } });
  } catch (error) {
    const message = explain(error)?.message;
    if (!signal.aborted) set({ search: { status: "failed", message, isThorough } });
  }
}

/** @param {boolean} isThorough @param {JobOptions} job */
async function judge(isThorough, job) {
  const limits = { seconds: isThorough ? THOROUGH_SECONDS : QUICK_SECONDS };
  const request = { ...positionRequest(), limits };
  if (!hasUnseenCards()) {
    const { verdict } = await runJob("klondike/solve", { ...request, goal: "verdict" }, job);
    return recordVerdicts([verdict]);
  }
  const samples = isThorough ? THOROUGH_SAMPLES : null;
  const odds = await runJob("klondike/odds", { ...request, samples }, job);
  if (odds.winnable_share !== null) set({ odds: new Map(state.odds).set(currentText(), odds) });
  recordVerdicts([odds.verdict]);
}

function cancelSearch() {
  searching.abort();
  set({ search: { ...state.search, status: "failed", message: "The search was cancelled." } });
}

/** @returns {Badge} */
function describe() {
  const odds = state.odds.get(currentText());
  if (state.isVerdictHidden) return BADGES.hidden;
  if (isGameWon()) return BADGES.won;
  if (currentVerdict() === "winnable") return { ...BADGES.winnable, ...proof() };
  if (currentVerdict() === "unwinnable") {
    const lost = state.search.status === "stuck" ? BADGES.stuck : BADGES.lost;
    return { ...lost, ...proof(), action: remedy() };
  }
  return odds && !state.search.isThorough ? describeOdds(odds) : describeSearch(state.search);
}

/** @param {Api["Odds"]} odds @returns {Badge} */
function describeOdds(odds) {
  const { interval, win_chance: chance } = odds;
  const isRough = interval.high - interval.low > WIDEST_INTERVAL;
  const without =
    typeof chance === "number" ? `Without it, hints win about ${percent(chance)}.` : "";
  return {
    ...BADGES.unknown,
    title: `${share(odds)} winnable`,
    note: `That is ${isRough ? "a rough chance, " : ""}with undo. ${without}`,
    action: isRough && THINK_LONGER,
  };
}

/** @param {Search} search @returns {Badge} */
function describeSearch({ status, message = "", isThorough }) {
  if (!status) return BADGES.thinking;
  if (status === "slow")
    return { ...BADGES.thinking, action: { label: "Cancel", run: cancelSearch } };
  if (status !== "failed") return { ...BADGES.unknown, action: THINK_LONGER };
  const action = { label: "Try again", run: () => search(isThorough) };
  return { ...BADGES.unknown, note: message, action };
}

/** A note on why the verdict holds however the unseen cards lie, here or since an earlier move. */
function proof() {
  const answers = state.line.texts.slice(0, state.at + 1).map((text) => state.odds.get(text));
  const verdict = currentVerdict();
  const proved = answers.findLast((odds) => odds?.verdict === verdict);
  return proved && { note: proved.reason };
}

function remedy() {
  if (!hasUnseenCards()) return { label: "See why", run: seeWhy };
  const isDealLost =
    lineVerdicts()[0] === "unwinnable" && isFresh(readPosition(state.line.texts[0]));
  return !isDealLost && { label: "Find a way back", run: startGuide };
}

/** Only a proof makes 0% or 100%. @param {Api["Odds"]} odds */
function share({ winnable_share: value, interval: { low, high } }) {
  if (value === 1) return `Over ${Math.min(99, Math.floor(100 * low))}%`;
  if (!value) return `Under ${Math.ceil(100 * high)}%`;
  return percent(Math.max(0.01, Math.min(value, 0.99)));
}

function draw() {
  const { kind, emblem, title, note, action } = describe();
  const words = JSON.stringify([title, note, action, atDraw()]);
  if (words === wordsOnShow) return; // A screen reader would say it all again.
  wordsOnShow = words;
  update(byId("badge"), { "data-state": kind, "aria-busy": kind === "thinking" && !action });
  fill(byId("emblem"), emblem ? icon(emblem) : html("span", { class: "spinner" }));
  fill(byId("verdict"), title);
  fill(byId("verdict-draw"), kind !== "hidden" && kind !== "thinking" && atDraw());
  fill(byId("verdict-note"), withCards(note), action && [" ", link(action)]);
  setIconButton("hide-verdict", "eye", `${kind === "hidden" ? "Show" : "Hide"} the verdict`);
}

watch(["line", "at", "isOpening", "isVerdictHidden", "pendingMove"], () => search());
watch(["verdicts"], () => {
  // Another tool may find the verdict first.
  if (state.search.status === "slow" && currentVerdict() !== "unknown") search();
});
watch(["search", "verdicts", "odds"], draw);
onClick("hide-verdict", () => set({ isVerdictHidden: !state.isVerdictHidden }));
