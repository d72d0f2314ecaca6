// A real table as it is being entered. The functions that edit a draft change it in place.

import { PACK, RANKS, SUITS, UNSEEN } from "../../cards.js";
import { InputError } from "../../errors.js";
import { count } from "../../words.js";
import { COLUMNS, cardsHome, isFresh, STOCK_SIZE } from "../position.js";

export const MOST_FACE_DOWN = COLUMNS.length - 1;

/** The pile of face-down cards in a column such as `t3`. @param {string} column */
export const downPile = (column) => column.replace("t", "d");

/** @param {number} size */
const unseen = (size) => Array(size).fill(UNSEEN);

/** @returns {Draft} */
export function freshDraft() {
  const tableau = COLUMNS.map((_, index) => ({ down: unseen(index), up: [] }));
  const foundations = Object.fromEntries(SUITS.map((suit) => [suit, 0]));
  const draft = draftOf({ tableau, stock: [], waste: [], foundations, current_pass: 1 });
  return { ...draft, isMidGame: false, counted: null };
}

/** @param {Position} position @returns {Draft} */
export function draftOf(position) {
  const { tableau, stock, waste, foundations } = position;
  /** @param {string[]} cards */
  const known = (cards) => cards.slice(0, cards.findLastIndex((card) => card !== UNSEEN) + 1);
  /** @type {Draft["piles"]} */
  const piles = { stock: known(stock), waste: known(waste.toReversed()) };
  for (const [index, column] of COLUMNS.entries()) {
    [piles[column], piles[downPile(column)]] = [tableau[index].up, tableau[index].down];
  }
  const counted = { pile: "stock", size: stock.length };
  const cursor = { pile: COLUMNS[0], index: piles[COLUMNS[0]].length };
  return { isMidGame: !isFresh(position), piles, foundations, counted, cursor };
}

/**
 * The position that has been entered. Throws if a part is missing.
 * @param {Draft} draft @returns {Position}
 */
export function positionOf(draft, pass = 1) {
  const { piles, foundations } = draft;
  const tableau = COLUMNS.map((column) => ({ down: piles[downPile(column)], up: piles[column] }));
  const unfinished = tableau.findIndex(({ down, up }) => down.length && !up.length);
  if (unfinished >= 0) throw new InputError(`pick the face-up card of column ${unfinished + 1}`);
  if (cardsLeft(draft) > STOCK_SIZE || cardsLeft(draft) < 0) {
    const entered = PACK.length - cardsLeft(draft);
    const due = `${PACK.length - STOCK_SIZE} to ${PACK.length}`;
    throw new InputError(
      `the columns and foundations hold ${entered} cards, but a game has ${due} there`,
    );
  }
  const [stock, waste] = ["stock", "waste"].map((pile) => {
    const size = sizeOf(draft, pile);
    if (size === null) throw new InputError("say how many cards the stock or the waste holds");
    if (size >= piles[pile].length) return [...piles[pile], ...unseen(size - piles[pile].length)];
    throw new InputError(
      `the ${pile} holds ${count(size, "card")}, but more have been picked for it`,
    );
  });
  if (waste[0] === UNSEEN) throw new InputError("pick the top card of the waste");
  return { tableau, stock, waste: waste.toReversed(), foundations, current_pass: pass };
}

/** How many cards the stock and the waste hold together. @param {Draft} draft */
export function cardsLeft(draft) {
  const dealt = COLUMNS.flatMap((column) => [draft.piles[column], draft.piles[downPile(column)]]);
  return PACK.length - dealt.flat().length - cardsHome(draft).length;
}

/**
 * The size of the stock or the waste, or null until that is known.
 * @param {Draft} draft @param {string} pile
 */
export function sizeOf(draft, pile) {
  const { isMidGame, counted } = draft;
  if (!isMidGame) return pile === "stock" ? STOCK_SIZE : 0;
  if (!cardsLeft(draft)) return 0;
  if (!counted || counted.size > cardsLeft(draft)) return null;
  return counted.pile === pile ? counted.size : cardsLeft(draft) - counted.size;
}

/** How many places of a pile the cursor can be in. @param {Draft} draft @param {string} pile */
export function placesIn(draft, pile) {
  const { length } = draft.piles[pile];
  if (COLUMNS.includes(pile)) return draft.isMidGame ? length + 1 : 1;
  return pile.startsWith("d") ? length : Math.min(length + 1, STOCK_SIZE);
}

/**
 * The cards that can be picked: those not yet entered, and the one at the cursor.
 * @param {Draft} draft
 */
export function freeCards(draft) {
  const { piles, cursor } = draft;
  const used = [...Object.values(piles).flat(), ...cardsHome(draft)];
  return PACK.filter((card) => !used.includes(card) || card === piles[cursor.pile][cursor.index]);
}

/**
 * The cards that would continue the run at the cursor, or null if it is at none.
 * @param {Draft} draft
 */
export function runCards({ piles, cursor: { pile, index } }) {
  if (!COLUMNS.includes(pile) || !index || index < piles[pile].length) return null;
  const [rank, suit] = piles[pile][index - 1];
  const lower = RANKS[RANKS.indexOf(rank) - 1];
  return lower ? [...("HD".includes(suit) ? "SC" : "HD")].map((other) => lower + other) : [];
}

/** The column that is to be entered next, at the cursor or just after it. @param {Draft} draft */
export function nextColumn({ piles, cursor }) {
  const index = COLUMNS.indexOf(cursor.pile);
  return index < 0
    ? undefined
    : COLUMNS.slice(index, index + 2).find((column) => !piles[column].length);
}

/** Only a card that is covered or face down can be unseen. @param {Draft} draft */
export const takesUnseen = ({ cursor: { pile, index } }) =>
  !COLUMNS.includes(pile) && (pile !== "waste" || index > 0);

/**
 * Puts a card at the cursor. In mid-game the cursor stays in a column's run, and a card that does
 * not continue the run begins the next pile, if that is still empty.
 * @param {Draft} draft @param {string} card
 */
export function put(draft, card) {
  const endsRun = runCards(draft)?.includes(card) === false;
  if (endsRun && !draft.piles[pileAfter(draft)].length) moveToEnd(draft, pileAfter(draft));
  const { pile, index } = draft.cursor;
  draft.piles[pile][index] = card;
  if (index + 1 < placesIn(draft, pile)) draft.cursor = { pile, index: index + 1 };
  else if (COLUMNS.includes(pile)) moveToEnd(draft, pileAfter(draft));
}

/**
 * Goes on to the next pile. A column that is left with no face-up card is empty.
 * @param {Draft} draft
 */
export function skip(draft) {
  const { pile } = draft.cursor;
  if (COLUMNS.includes(pile) && !draft.piles[pile].length) setFaceDown(draft, pile, 0);
  moveToEnd(draft, pileAfter(draft));
}

/**
 * Takes away the card at the cursor or, where there is none, the one before it.
 * @param {Draft} draft
 */
export function erase(draft) {
  const { piles, cursor } = draft;
  const order = pileOrder(draft);
  const pile = piles[cursor.pile].length ? cursor.pile : order[order.indexOf(cursor.pile) - 1];
  if (!piles[pile]?.length) return;
  const index = Math.min(pile === cursor.pile ? cursor.index : Infinity, piles[pile].length - 1);
  if (pile.startsWith("d")) piles[pile][index] = UNSEEN;
  else piles[pile].splice(index, 1);
  draft.cursor = { pile, index };
}

/** @param {Draft} draft @param {string} column @param {number} size */
export function setFaceDown(draft, column, size) {
  const pile = downPile(column);
  draft.piles[pile] = [...draft.piles[pile], ...unseen(size)].slice(0, size);
  if (draft.cursor.pile === pile) moveToEnd(draft, column);
}

/**
 * A table that goes back to being just dealt keeps only what such a table has.
 * @param {Draft} draft @param {boolean} isMidGame
 */
export function setMidGame(draft, isMidGame) {
  Object.assign(draft, { isMidGame, counted: null });
  if (!isMidGame) {
    for (const [index, column] of COLUMNS.entries()) {
      draft.piles[column].splice(1);
      setFaceDown(draft, column, index);
    }
    draft.piles.waste = [];
    draft.foundations = freshDraft().foundations;
  }
  moveToEnd(draft, COLUMNS.find((column) => !draft.piles[column].length) ?? COLUMNS[0]);
}

/** @param {Draft} draft @param {string} pile */
export function moveToEnd(draft, pile) {
  draft.cursor = { pile, index: placesIn(draft, pile) - 1 };
}

/** The order in which piles are entered. @param {Draft} draft */
const pileOrder = ({ isMidGame }) => [...COLUMNS, ...(isMidGame ? ["waste"] : []), "stock"];

/** @param {Draft} draft */
function pileAfter(draft) {
  const order = pileOrder(draft);
  return order[(order.indexOf(draft.cursor.pile) + 1) % order.length];
}
