// Vegas scoring: the pack costs $52, and each card that goes home pays $5.

import { PACK } from "../../cards.js";
import { state } from "../../state.js";
import { follows } from "../rules.js";

const DOLLARS_A_CARD = 5;

export const isVegas = () => follows(state.line.rules, "vegas");

/** What a hint should play for. @returns {Api["Aim"]} */
export const aim = () => (isVegas() && state.isForScore ? "cards" : "win");

/** @param {number} cards */
export function score(cards) {
  const dollars = Math.round(DOLLARS_A_CARD * cards - PACK.length);
  return `${dollars < 0 ? "−" : ""}$${Math.abs(dollars)}`;
}
