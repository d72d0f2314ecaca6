// Showing why the game on the table is lost, with the cards that are to blame turned up.

import { set, state } from "../../state.js";

const WARNING = "You chose fair play, and the reason gives away cards that you have not seen.";

/** @param {string} title @param {Api["Cause"]} cause */
export function showCause(title, { text, cards }) {
  const steps = text.replaceAll(". ", ".\n");
  const blamed = cards.map(({ card }) => card);
  const show = () => set({ advice: { title, text: steps, blamed } });
  if (!state.isFair || !cards.length) return show();
  set({ advice: { title, text: WARNING, action: { label: "Show them", run: show } } });
}
