// A passing message that belongs to no input.

import { byId } from "./dom.js";

let latest = null;

/** Returns a function that dismisses it early. */
export function notify(text, seconds = 3) {
  const notice = byId("notice");
  notice.togglePopover(true);
  notice.textContent = text;
  const dismiss = () => latest === dismiss && notice.togglePopover(false);
  latest = dismiss;
  setTimeout(dismiss, 1000 * seconds);
  return dismiss;
}
