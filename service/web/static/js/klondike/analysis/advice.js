// The panel in which hints, solutions and reviews are shown. Only one tool is in use at a time.

import { withCards } from "../../cards.js";
import { button, byId, fill, html } from "../../dom.js";
import { set, state, watch } from "../../state.js";
import { cancelTask, runTask, showTask } from "../../tasks.js";

/**
 * Starts a job about the present position, in place of any other tool.
 * @param {string} label @param {Parameters<typeof runTask>[2]} work
 */
export function runTool(label, work) {
  stopTools();
  runTask("toolTask", label, work);
}

export function stopTools() {
  cancelTask("toolTask");
  set({ advice: null, shownHint: null, isGuided: false, isAutoplaying: false });
}

/** What to set in the player's own program first. @param {Hint | Api["Solution"]} result */
export const preparations = ({ before_playing: steps = [] }) =>
  steps.map(({ detail }) => detail).join(" ");

/** Does what the advice or the guide offers. */
export const takeAdvice = () => (state.advice ?? state.instruction)?.action?.run();

watch(["advice"], () => {
  if (!state.advice) return fill(byId("advice-body"));
  const { title, text, aside, action, isBad } = state.advice;
  const kind = `button small ${isBad ? "" : "primary"}`;
  const heading = html(
    "div",
    { class: "line" },
    html("h3", { "data-verdict": isBad && "losing" }, title),
    action && button({ id: "take-advice", class: kind, onclick: takeAdvice }, action.label),
  );
  const words = html("p", {}, withCards(text));
  fill(byId("advice-body"), heading, words, aside && html("p", { class: "aside" }, aside));
  // A phone may have no room for both, and advice to act on is best seen on the table.
  for (const part of [words, heading]) part.scrollIntoView({ block: "nearest" });
  if (action) byId("board").scrollIntoView({ block: "nearest" });
});
showTask("toolTask", "tool-status");
