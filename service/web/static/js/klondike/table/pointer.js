// Clicking, tapping and dragging on the table. A card in flight counts as where it will land.

import { targetOf, update } from "../../dom.js";
import { state, watch } from "../../state.js";
import { COLUMNS } from "../position.js";
import { board, layout, runFrom } from "./board.js";
import { CARD_HEIGHT, spotAt } from "./layout.js";
import { drop, lift, release, touch } from "./play.js";

const DRAG_PIXELS = 7;
// A card that only grazes a pile is not meant for it.
const LEAST_OVERLAP = 0.25;

/** The card that was pressed and where, and its run once that is dragged. */
/** @type {Point & {card: string, run?: HTMLElement[]} | null} */
let grip = null;
let wasDragged = false;

board.addEventListener("pointerdown", (event) => {
  if (!event.isPrimary || event.button) return;
  const { card, isFree } = spotUnder(event);
  grip = card && isFree ? { card, x: event.clientX, y: event.clientY } : null;
  wasDragged = false;
});

addEventListener("pointermove", (event) => {
  if (!grip || !event.isPrimary) return;
  const [dx, dy] = [event.clientX - grip.x, event.clientY - grip.y];
  if (!grip.run) {
    if (Math.hypot(dx, dy) < DRAG_PIXELS) return;
    grip.run = runFrom(grip.card);
    wasDragged = true;
    lift(grip.card);
  }
  for (const card of grip.run) {
    update(card, { "--dx": `${dx}px`, "--dy": `${dy}px` }).classList.add("held");
  }
});

addEventListener("pointerup", letGo);
addEventListener("pointercancel", letGo);
watch(["line", "at"], () => {
  grip = null;
});

// The mouse leaves the focus alone, so that the arrow keys go on stepping through the game.
board.addEventListener("mousedown", (event) => {
  event.preventDefault();
  if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
});

board.addEventListener("click", (event) => {
  // A click from the keyboard or a screen reader has a target, but no place.
  const { pile, card } = event.detail ? spotUnder(event) : spotOf(targetOf(event));
  // The rest of a double click must not play the card that its first half uncovered.
  const isRepeat = event.detail > 1 && pile !== "stock" && !state.held.length;
  if (isRepeat || (wasDragged && event.detail)) return;
  if (pile) touch(pile, card);
  else release();
});

/** @param {PointerEvent} event */
function letGo({ isPrimary, type }) {
  if (!isPrimary) return;
  if (grip?.run) drop(grip.card, type === "pointerup" ? pilesUnder(grip.run[0]) : []);
  grip = null;
}

/** @param {HTMLElement} control */
const spotOf = ({ parentElement, dataset }) => ({
  pile: parentElement?.dataset.pile,
  card: dataset.card,
});

/** @param {MouseEvent} event */
const spotUnder = ({ clientX, clientY }) => spotAt(layout(), onTable(clientX, clientY));

/** A point of the window, in card widths on the table. @param {number} left @param {number} top */
function onTable(left, top) {
  const table = board.getBoundingClientRect();
  const unit = table.width / layout().width;
  return { x: (left - table.left) / unit, y: (top - table.top) / unit };
}

/**
 * The piles that a card overlaps, the nearest first. A column reaches to the table's foot.
 * @param {HTMLElement} card
 */
function pilesUnder(card) {
  const { left, top } = card.getBoundingClientRect();
  const { x, y } = onTable(left, top);
  /** @param {LaidPile} pile */
  const distance = (pile) => {
    const down = COLUMNS.includes(pile.name) ? Math.min(0, y - pile.y) : y - pile.y;
    return Math.max(Math.abs(x - pile.x), Math.abs(down) / CARD_HEIGHT);
  };
  const near = layout().piles.filter((pile) => distance(pile) < 1 - LEAST_OVERLAP);
  return near.sort((one, other) => distance(one) - distance(other)).map(({ name }) => name);
}
