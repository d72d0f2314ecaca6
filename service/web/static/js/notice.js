// A passing message that belongs to no input.

import { byId } from "./dom.js";

let timer;

export function notify(text, seconds = 3) {
  const notice = byId("notice");
  notice.togglePopover(true);
  notice.textContent = text;
  clearTimeout(timer);
  timer = setTimeout(() => notice.togglePopover(false), 1000 * seconds);
}
