// A passing message that belongs to no input.

import { byId, fill } from "./dom.js";
import { set, state, watch } from "./state.js";

/** Shows `text`, and returns a function that dismisses it early. @param {string} text */
export function notify(text, seconds = 3) {
  const notice = { text };
  set({ notice });
  const dismiss = () => state.notice === notice && set({ notice: null });
  setTimeout(dismiss, 1000 * seconds);
  return dismiss;
}

watch(["notice"], () => {
  byId("notice").togglePopover(state.notice !== null);
  fill(byId("notice"), state.notice?.text);
});
