// Asks which card a move turned up and, after a draw of several, which lie under it.

import { cardLabel, UNSEEN, withCards } from "../../cards.js";
import { setUpDialog, showDialog } from "../../dialogs.js";
import { byId, fill, html, onClick, range, update } from "../../dom.js";
import { set, state, watch } from "../../state.js";
import { currentText, giveName } from "../game.js";
import { hiddenPile, pileName, readPosition, unusedCards } from "../position.js";
import { playPendingMove } from "../table/play.js";
import { openCorrection } from "./correction.js";
import { createPicker } from "./picker.js";

const NOT_PLAYED = "That move was not played, as its card was not named.";

const picker = createPicker("naming-picker", ["naming", "line"], {
  pick: nameNextCard,
  allowed: () => unusedCards(readPosition(currentText())),
});

/** The cards that the move shows and their places, the top one last. */
function shownCards() {
  const place = state.naming?.unseen;
  if (!place) return [];
  const cards = hiddenPile(readPosition(currentText()), place.pile);
  const indexes = place.pile === "stock" ? range(place.index + 1) : [place.index];
  return indexes.map((index) => ({ ...place, index, card: cards[index] }));
}

const nextToName = () => shownCards().findLast(({ card }) => card === UNSEEN);

const isTopNamed = () => shownCards().at(-1)?.card !== UNSEEN;

/** @param {string} card */
function nameNextCard(card) {
  const place = nextToName();
  if (place) giveName(place, card);
  if (!nextToName()) finish();
}

/** Plays the move if its top card has been named, and otherwise gives it up. */
function finish() {
  const action = { label: "Name it", run: resumeWith(state.pendingMove) };
  if (!isTopNamed()) set({ pendingMove: null, remark: { text: NOT_PLAYED, action } });
  showDialog(null);
  set({ naming: null });
  playPendingMove();
}

/** @param {string | null} pendingMove */
const resumeWith = (pendingMove) => () => {
  set({ pendingMove, remark: null });
  playPendingMove();
};

watch(["naming", "line"], () => {
  if (!state.naming) return state.dialog === "naming" && showDialog(null);
  const { text, from = "waste" } = state.naming;
  const cells = shownCards().map(({ card, index }) => {
    const kind = card === UNSEEN ? "unseen" : "seen";
    const attributes = {
      class: "cell",
      "data-kind": kind,
      "aria-current": index === nextToName()?.index,
    };
    return html("span", attributes, kind === "seen" && cardLabel(card));
  });
  const question = isTopNamed()
    ? "And the card under it, if you can see that?"
    : `Which card is now on top of ${pileName(from)}?`;
  fill(byId("naming-move"), withCards(text));
  fill(byId("naming-place"), question);
  fill(byId("naming-drawn"), cells.length > 1 && cells);
  update(byId("naming-done"), { hidden: !isTopNamed() });
  update(byId("naming-slip"), { hidden: isTopNamed() });
});

setUpDialog("naming", finish);
onClick("naming-done", finish);
onClick("naming-slip", openCorrection);
byId("naming").addEventListener("keydown", (event) => {
  const isEnough = event.key === "?" || (event.key === "Enter" && event.target === picker.element);
  if (!isEnough || !isTopNamed()) return picker.type(event);
  event.preventDefault();
  finish();
});
