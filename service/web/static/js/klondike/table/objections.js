// Says which rule forbids a move. The server knows, and is asked only once a move has been tried.

import { explain } from "../../errors.js";
import { askPosition } from "../../server/api.js";
import { set } from "../../state.js";
import { currentText, positionRequest, tableSignal } from "../game.js";
import { COLUMNS, pileName, readPosition } from "../position.js";

export function sayWhyNoDraw() {
  sayWhy("The stock cannot be turned", (objections) => reasonFor("recycle", objections));
}

/** @param {string} card @param {string} pile */
export function sayWhyNotThere(card, pile) {
  if (pile === "stock" || pile === "waste") return say(`${card} cannot go to the ${pile}.`);
  const [target, place] = COLUMNS.includes(pile) ? [pile, pile] : ["f", "foundation"];
  sayWhy(`${card} cannot go to ${pileName(place)}`, (all) => reasonFor(`${card}-${target}`, all));
}

/** @param {string} card */
export function sayWhyNowhere(card) {
  if (readPosition(currentText()).waste.slice(0, -1).includes(card)) {
    return say(`${card} cannot move: it is not on top of the waste.`);
  }
  sayWhy(`${card} cannot move`, (objections) => {
    const own = objections.filter(({ notation }) => notation.startsWith(card));
    const misfit = ["it fits on no column", reasonFor(`${card}-f`, own)].filter(Boolean);
    return own.find((objection) => objection.by_option)?.reason ?? misfit.join(", and ");
  });
}

/** @param {string} move @param {Api["Objection"][]} objections */
const reasonFor = (move, objections) =>
  objections.find(({ notation }) => notation === move)?.reason;

/** @param {string} text */
const say = (text) => set({ remark: { text } });

/** @param {string} refusal @param {(objections: Api["Objection"][]) => string | undefined} pick */
async function sayWhy(refusal, pick) {
  try {
    const answer = await askPosition({ ...positionRequest(), objections: true }, tableSignal());
    say(`${refusal}: ${pick(answer.objections ?? [])}.`);
  } catch (error) {
    if (explain(error)) say(`${refusal}.`);
  }
}
