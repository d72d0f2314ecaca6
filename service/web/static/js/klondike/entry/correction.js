// Puts right a card that was named wrongly, or sets it back to unseen.

import { PACK, withCards } from "../../cards.js";
import { setUpDialog, showDialog } from "../../dialogs.js";
import { byId, fill, onClick, update } from "../../dom.js";
import { set, state, watch } from "../../state.js";
import { runTask, showTask } from "../../tasks.js";
import { notations } from "../moves.js";
import { cardsHome, namedCards, readPosition } from "../position.js";
import { createPicker } from "./picker.js";
import { cancelRevision, revise } from "./revision.js";

const deal = () => readPosition(state.line.texts[0]);

const picker = createPicker("correction-picker", ["wrongCard", "line"], {
  pick: (card) => (state.wrongCard ? correct(state.wrongCard, card) : set({ wrongCard: card })),
  allowed() {
    const taken = [state.wrongCard, ...cardsHome(deal())];
    return state.wrongCard ? PACK.filter((card) => !taken.includes(card)) : namedCards(deal());
  },
  whyNot: () => (state.wrongCard ? "cannot take its place" : "has not been named"),
});

export function openCorrection() {
  if (state.line.name) return;
  set({ wrongCard: null });
  showDialog("correction");
}

/**
 * If both cards have been named, they change places.
 * @param {string} wrong @param {string} right
 */
function correct(wrong, right) {
  const { line, pendingMove } = state;
  const either = new RegExp(`${wrong}|${right}`, "g");
  /** @param {string} text */
  const swap = (text) => text.replace(either, (card) => (card === right ? wrong : right));
  const change = {
    deal: swap(line.texts[0]),
    attempts: notations(line.moves).map(swap),
    pendingMove: pendingMove && swap(pendingMove),
    news: line.texts[0].includes(right)
      ? `${wrong} and ${right} change places.`
      : `${wrong} becomes ${right}.`,
  };
  runTask("dialogTask", "Correcting", ({ signal }) => revise(change, signal));
}

/** Whether the wrong card was out of sight when the table was entered. */
function canBeUnseen() {
  const { tableau, stock, waste } = deal();
  const hidden = [...tableau.flatMap(({ down }) => down), ...stock, ...waste.slice(0, -1)];
  return hidden.some((card) => card === state.wrongCard);
}

function forget() {
  const { line, wrongCard } = state;
  if (!wrongCard || !canBeUnseen()) return;
  const change = {
    deal: line.texts[0].replace(wrongCard, "XX"),
    news: `${wrongCard} is unseen again.`,
  };
  runTask("dialogTask", "Correcting", ({ signal }) => revise(change, signal));
}

watch(["wrongCard", "line"], () => {
  const { wrongCard, line } = state;
  const question = wrongCard ? `What is ${wrongCard} really?` : "Which card was named wrongly?";
  fill(byId("correction-question"), withCards(question));
  update(byId("forget-card"), { hidden: !canBeUnseen() });
  update(byId("correct"), { hidden: line.name !== null });
});
setUpDialog("correction", cancelRevision);
showTask("dialogTask", "correction-status");
onClick("correct", openCorrection);
onClick("forget-card", forget);
byId("correction").addEventListener("keydown", (event) => {
  if (event.key === "Backspace") set({ wrongCard: null });
  else if (event.key === "?") forget();
  else picker.type(event);
});
