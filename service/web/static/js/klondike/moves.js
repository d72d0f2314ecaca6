// Moves, as the API gives them, in lists and in words. Turning the waste over counts as one.

import { count } from "../words.js";

/** @param {Move[]} moves */
export const notations = (moves) => moves.map((move) => move.notation);

/** How many moves two lines begin with alike. @param {Move[]} one @param {Move[]} other */
export function sharedLength(one, other) {
  const parting = one.findIndex((move, index) => move.notation !== other[index]?.notation);
  return parting < 0 ? one.length : parting;
}

/** A move in a word or three, such as "9H to 5". @param {Move} move */
export function shortName({ action, card, to }) {
  if (!card) return action === "draw" ? "Draw" : "Recycle";
  return to === "foundation" ? `${card} home` : `${card} to ${to?.slice(1)}`;
}

/**
 * The turns of the stock before the last step: "6 draws and 1 recycle", or "".
 * @param {Move[]} steps
 */
export const turnsBefore = (steps) =>
  ["draw", "recycle"]
    .flatMap((action) => {
      const times = steps.slice(0, -1).filter((step) => step.action === action).length;
      return times ? [count(times, action)] : [];
    })
    .join(" and ");
