// Solving: the moves that are found are laid ahead, to be stepped through like any others.

import { byId, onClick, onInput, showValues, update } from "../../dom.js";
import { runJob } from "../../server/api.js";
import { set, state, watch } from "../../state.js";
import { count } from "../../words.js";
import { hasUnseenCards, historyRequest, isGameWon, layAhead, recordVerdicts } from "../game.js";
import { atDraw } from "../rules.js";
import { autoplay } from "../timeline.js";
import { preparations, runTool } from "./advice.js";
import { showCause } from "./cause.js";

const canSolve = () => !isGameWon() && !hasUnseenCards();

export function solve() {
  if (!canSolve()) return;
  const { goal } = state;
  runTool("Solving", async ({ signal, onProgress }) => {
    const result = await runJob(
      "klondike/solve",
      { ...historyRequest(), goal },
      {
        signal,
        onProgress(job) {
          onProgress(job);
          if (job.progress?.solution?.length) offerBestSoFar(job.progress, goal);
        },
      },
    );
    await present(result, goal, signal);
  });
}

/** @param {Api["Solution"]} best @param {Api["Goal"]} goal */
function offerBestSoFar(best, goal) {
  // Showing the same offer again would take its button from under the pointer.
  if (state.advice?.title === title(best)) return;
  const run = () => runTool("Laying it out", ({ signal }) => present(best, goal, signal));
  set({
    advice: {
      title: title(best),
      text: "That is the best so far.",
      action: { label: "Take it", run },
    },
  });
}

/** @param {Api["Solution"]} result @param {Api["Goal"]} goal @param {AbortSignal} signal */
async function present(result, goal, signal) {
  const { verdict, solution, reason, cause } = result;
  recordVerdicts([verdict]);
  if (!solution?.length) {
    if (cause) return showCause(`There is no win ${atDraw()}`, cause);
    return set({ advice: { title: `No answer in time ${atDraw()}`, text: reason } });
  }
  await layAhead(solution, signal);
  const sentences = [
    preparations(result),
    verdict !== "winnable" && reason,
    goal === "shortest" && certainty(result),
    "Step through the moves with the arrows beside Undo.",
  ];
  const text = sentences.filter(Boolean).join(" ");
  const action = { label: "Watch it", run: autoplay };
  set({ solvedLine: state.line, advice: { title: title(result), text, action } });
}

/** @param {Api["Solution"]} result */
function title({ verdict, solution, optimal, max_foundation_cards: home }) {
  if (verdict !== "winnable") return `${count(home ?? 0, "card")} can go home ${atDraw()}`;
  const length = count(solution?.length ?? 0, "move");
  return `${optimal && !home ? "The shortest win" : "A win"} ${atDraw()}: ${length}`;
}

/** The shortest win is judged without its recycles. @param {Api["Solution"]} result */
const certainty = ({ optimal }) =>
  optimal
    ? "It is proved that no win takes fewer plays and draws."
    : "It is not proved shortest: the search ended first.";

watch(["line", "at", "goal"], () => {
  for (const id of ["solve", "goal"]) update(byId(id), { disabled: !canSolve() });
  showValues(byId("tools"), { goal: state.goal });
});
onClick("solve", solve);
onInput(byId("goal"), (_, goal) => set({ goal: /** @type {Api["Goal"]} */ (goal) }));
