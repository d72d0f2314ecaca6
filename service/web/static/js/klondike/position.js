// Positions, which the page keeps in the API's one-line form.

import { PACK, RANKS, SUITS, UNSEEN } from "../cards.js";

export const COLUMNS = ["t1", "t2", "t3", "t4", "t5", "t6", "t7"];
export const STOCK_SIZE = 24;

/** @param {string} text */
const readPile = (text) => (text.match(/../g) ?? []).map((card) => card.replace("XX", UNSEEN));

/** The position as the API's JSON has it. @param {string} text @returns {Position} */
export function readPosition(text) {
  const [, ...parts] = text.split(".");
  const [stock, waste, tops] = parts.slice(COLUMNS.length, -1).map(readPile);
  /** @param {string} suit */
  const height = (suit) => RANKS.findIndex((rank) => tops.includes(rank + suit)) + 1;
  return {
    tableau: parts.slice(0, COLUMNS.length).map((column) => {
      const [up, down = ""] = column.split("-").reverse();
      return { down: readPile(down), up: readPile(up) };
    }),
    stock,
    waste,
    foundations: Object.fromEntries(SUITS.map((suit) => [suit, height(suit)])),
    current_pass: Number(parts.at(-1)),
  };
}

/** @param {string} text */
export const hasUnseen = (text) => text.includes("XX");

/** @param {string} text */
export const isWon = (text) => cardsHome(readPosition(text)).length === PACK.length;

/** @param {Pick<Position, "foundations">} position @param {string} suit */
export const foundation = (position, suit) =>
  RANKS.slice(0, position.foundations[suit]).map((rank) => rank + suit);

/** @param {Pick<Position, "foundations">} position */
export const cardsHome = (position) => SUITS.flatMap((suit) => foundation(position, suit));

/** The cards that the position names, other than those at home. @param {Position} position */
export function namedCards({ tableau, stock, waste }) {
  const columns = tableau.flatMap(({ down, up }) => [...down, ...up]);
  return [...columns, ...stock, ...waste].filter((card) => card !== UNSEEN);
}

/** The cards that the position does not name. @param {Position} position */
export function unusedCards(position) {
  const used = new Set([...namedCards(position), ...cardsHome(position)]);
  return PACK.filter((card) => !used.has(card));
}

/** Whether no move can have been made yet. @param {Position} position */
export const isFresh = ({ tableau, stock, current_pass: pass }) =>
  pass === 1 &&
  stock.length === STOCK_SIZE &&
  tableau.every(({ down, up }, index) => down.length === index && up.length === 1);

/** The one-line form of a position. @param {Position} position */
export function writePosition(position) {
  /** @param {string[]} cards */
  const pile = (cards) => cards.join("").replaceAll(UNSEEN, "XX") || "0";
  const { tableau, stock, waste, current_pass: pass } = position;
  const columns = tableau.map(({ down, up }) => (down.length ? `${pile(down)}-` : "") + pile(up));
  const tops = SUITS.toSorted().flatMap((suit) => foundation(position, suit).slice(-1));
  return ["k1", ...columns, pile(stock), pile(waste), pile(tops), pass].join(".");
}

/**
 * Gives a name to one unseen card in each of `texts`, the positions of a game. That card lies at
 * `place` in `text`. No move changes the order of the unseen cards, so it is the same one in each.
 * @param {string[]} texts @param {string} text @param {Api["Place"]} place @param {string} card
 */
export function nameCard(texts, text, { pile, index }, card) {
  const position = readPosition(text);
  const cards = hiddenPile(position, pile);
  const order = unseenPlaces(position).findIndex(
    (place) => place.cards === cards && place.index === index,
  );
  return texts.map(readPosition).map((other) => {
    const place = unseenPlaces(other)[order];
    place.cards[place.index] = card;
    return writePosition(other);
  });
}

/** @param {Position} position */
const unseenPlaces = ({ tableau, waste, stock }) =>
  [...tableau.map(({ down }) => down), waste, stock].flatMap((cards) =>
    cards.flatMap((card, index) => (card === UNSEEN ? [{ cards, index }] : [])),
  );

/**
 * The list that a preview's `unseen.pile` means.
 * @param {Position} position @param {string} pile
 */
export const hiddenPile = (position, pile) =>
  pile === "stock" || pile === "waste"
    ? position[pile]
    : position.tableau[COLUMNS.indexOf(pile)].down;

/** @param {string} pile */
export function pileName(pile) {
  if (COLUMNS.includes(pile)) return `column ${COLUMNS.indexOf(pile) + 1}`;
  return `the ${pile}`;
}

/** On the table each foundation is a pile of its own, named by its suit. @param {Move} move */
export const targetPile = ({ card = "", to }) => (to === "foundation" ? card[1] : String(to));
