// Finding the move that lost the game, and going back to it.

import { byId, onClick, update } from "../../dom.js";
import { runJob } from "../../server/api.js";
import { set, state, watch } from "../../state.js";
import { count } from "../../words.js";
import { goTo, historyRequest, isReviewable, recordVerdicts } from "../game.js";
import { isWon } from "../position.js";
import { atDraw } from "../rules.js";
import { playSteps } from "../table/play.js";
import { runTool, stopTools } from "./advice.js";
import { showCause } from "./cause.js";

const NOTHING_PLAYED = "No move has been played yet. Those in the list lie ahead of you.";

/** Finds the losing move or, in a deal that was lost from the start, the cause. */
export const seeWhy = () => runTool("Reviewing the game", findLosingMove);

function review() {
  if (state.played) return seeWhy();
  stopTools();
  set({ advice: { title: "Nothing to review", text: NOTHING_PLAYED } });
}

/** @param {JobOptions} job */
async function findLosingMove(job) {
  const { line, played } = state;
  const result = await runJob("klondike/review", historyRequest(played), job);
  const { losing_move: index, better, better_steps: steps, reason, verdicts } = result;
  set({ reviewedLine: line });
  recordVerdicts([result.start_verdict, ...verdicts], 0);
  if (result.cause) {
    goTo(0);
    return showCause(`Lost before any move ${atDraw()}`, result.cause);
  }
  if (index === null) {
    const outlook = isWon(line.texts[played]) ? "is won" : "can still be won";
    const praise = `After the ${count(played, "move")} that you played, the game ${outlook}.`;
    const text = verdicts.at(-1) === "winnable" ? praise : reason;
    return set({ advice: { title: `No losing move found ${atDraw()}`, text } });
  }
  goTo(index);
  /** @type {Mark[]} */
  const marks = [{ move: line.moves[index], tone: "bad" }];
  if (better) marks.push({ move: better, tone: "good" });
  const action = better && { label: "Play better", run: () => playSteps(steps) };
  set({ advice: { title: `The losing move ${atDraw()}`, text: reason, action, marks } });
}

watch(["line"], () => update(byId("review"), { disabled: !isReviewable() }));
onClick("review", review);
onClick("blunder", review);
