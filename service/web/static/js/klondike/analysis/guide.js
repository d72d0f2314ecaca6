// "I can undo": leads the player to each unseen card in turn, and so to the win or to a proof that
// there is none.

import { withCards } from "../../cards.js";
import { byId, fill, html, onClick, update } from "../../dom.js";
import { runJob } from "../../server/api.js";
import { set, state, watch } from "../../state.js";
import { cancelTask, runTask, showTask } from "../../tasks.js";
import { count } from "../../words.js";
import { enterEarlierTable, openDealer } from "../entry/dealer.js";
import { goTo, historyRequest, isGameWon, recordVerdicts } from "../game.js";
import { sharedLength, shortName } from "../moves.js";
import { isFresh, readPosition } from "../position.js";
import { atDraw } from "../rules.js";
import { playSteps } from "../table/play.js";
import { preparations, stopTools, takeAdvice } from "./advice.js";
import { aim } from "./vegas.js";

const MOST_ROWS = 4;
const THOROUGH = { seconds: 30 };
/** @type {Instruction} */
const THINKING = { title: "Finding the way on…" };

export function startGuide() {
  if (isGameWon()) return;
  stopTools();
  set({ isGuided: true, plan: null });
  byId("guide-action").focus({ preventScroll: true });
}

export const toggleGuide = () => (state.isGuided ? stopTools() : startGuide());

const movesMade = () => state.line.moves.slice(0, state.at);

const currentQuestion = () => JSON.stringify([historyRequest(0), aim()]);

/** A plan holds while the player keeps to it, by any means, and no card or rule changes. */
function followPlan() {
  const { plan, at, instruction } = state;
  cancelTask("guideTask");
  if (!state.isGuided || isGameWon()) return set({ isGuided: false, instruction: null });
  if (state.isPlayingInstruction || state.pendingMove) {
    // The list stays as it is meanwhile, and cannot be played twice.
    return set({ instruction: { ...(instruction ?? THINKING), action: null, marks: [] } });
  }
  if (plan?.question !== currentQuestion()) return makePlan();
  const kept = sharedLength(movesMade(), plan.route);
  const hasOnlyUndone = sharedLength(movesMade(), plan.asked) === at;
  if (kept === at && kept < plan.route.length) set({ instruction: goOn(plan) });
  else if (kept < at && hasOnlyUndone) set({ instruction: goBack(kept) });
  else makePlan();
}

/** @param {Api["HintRequest"]["limits"]} [limits] */
function makePlan(limits) {
  const [question, asked] = [currentQuestion(), movesMade()];
  set({ instruction: THINKING });
  runTask("guideTask", "Thinking", async (job) => {
    const request = { ...historyRequest(), undo: true, aim: aim(), limits };
    const hint = await runJob("klondike/hint", request, job);
    const { verdict = "unknown", undo = 0, steps } = hint;
    recordVerdicts([verdict], 0);
    if (!steps.length && !undo) return set({ instruction: giveUp(hint) });
    const route = [...asked.slice(0, asked.length - undo), ...steps];
    set({ plan: { question, asked, route, hint } });
  });
}

/** @param {Plan} plan @returns {Instruction} */
function goOn({ asked, route, hint }) {
  const groups = groupDraws(route.slice(state.at)).slice(0, MOST_ROWS);
  const next = groups.flat();
  const further = route.length - state.at - next.length;
  const goal = hint.shows
    ? "a new card turns up"
    : hint.verdict === "winnable"
      ? "you win"
      : "play ends";
  const run = async () => {
    set({ isPlayingInstruction: true });
    await playSteps(next);
    set({ isPlayingInstruction: false });
  };
  return {
    title: next.length > 1 ? "Play these moves" : "Play this move",
    text: state.at <= asked.length ? preparations(hint) : "",
    rows: groups.map((moves) => ({ number: route.indexOf(moves[0]) + 1, text: describe(moves) })),
    aside: `${further ? `After ${count(further, "more move")}` : "Then"}, ${goal}.`,
    action: { label: "Done", run },
    marks: [{ move: next[0], tone: "good" }],
  };
}

/** @param {number} kept @returns {Instruction} */
function goBack(kept) {
  const last = state.line.moves[kept - 1];
  const place = last ? `just after move ${kept}, ${shortName(last)}` : "the start";
  return {
    title: `Take back ${count(state.at - kept, "move")}`,
    text: `The way on is from ${place}.`,
    aside: "To see them one by one, press Undo.",
    action: { label: "Done", run: () => goTo(kept) },
  };
}

/** @param {Hint} hint @returns {Instruction} */
function giveUp({ reason_code: code, reason: text }) {
  if (code === "undecided") {
    const action = { label: "Think longer", run: () => makePlan(THOROUGH) };
    return { title: "No way found in time", text, action };
  }
  if (isFresh(readPosition(state.line.texts[0]))) {
    const aside = "That is proved, if each card was named rightly.";
    const action = { label: "New game", run: openDealer };
    return { title: `This deal cannot be won ${atDraw()}`, text, aside, action };
  }
  const aside = "The cards that you have named will still be in the editor.";
  const action = { label: "Enter an earlier table", run: enterEarlierTable };
  return { title: `Lost from here ${atDraw()}`, text, aside, action };
}

/** Each move in a list of its own, but draws in a row together. @param {Move[]} moves */
function groupDraws(moves) {
  /** @type {Move[][]} */
  const groups = [];
  for (const [index, move] of moves.entries()) {
    if (move.action === "draw" && moves[index - 1]?.action === "draw") groups.at(-1)?.push(move);
    else groups.push([move]);
  }
  return groups;
}

/** A group in words. A column's number is kept on the line of its word. @param {Move[]} group */
const describe = (group) =>
  group.length > 1
    ? `Draw ${group.length} times.`
    : group[0].text.replaceAll("column ", "column\u00a0");

function draw() {
  const { title, text, rows, aside, action } = state.instruction ?? THINKING;
  const panel = update(byId("guide"), { hidden: !state.instruction });
  const items = rows?.map((row) => html("li", { value: row.number }, withCards(row.text)));
  fill(byId("guide-title"), title);
  fill(
    byId("guide-body"),
    text && html("p", {}, withCards(text)),
    items && html("ol", {}, items),
    aside && html("p", { class: "aside" }, aside),
  );
  // The button is never disabled outright, so that it keeps the focus from round to round.
  fill(update(byId("guide-action"), { "aria-disabled": !action }), action?.label ?? "Done");
  if (action) panel.scrollIntoView({ block: "nearest" });
}

watch(
  ["isGuided", "plan", "line", "at", "isForScore", "pendingMove", "isPlayingInstruction"],
  followPlan,
);
watch(["instruction"], draw);
watch(["line", "at"], () => update(byId("start-guide"), { disabled: isGameWon() }));
showTask("guideTask", "guide-status");
onClick("start-guide", startGuide);
onClick("stop-guide", stopTools);
onClick("guide-action", takeAdvice);
