// Where each card lies on the table, in card widths from its top left corner.

import { SUITS, UNSEEN } from "../../cards.js";
import { COLUMNS, foundation } from "../position.js";

export const CARD_HEIGHT = 1.4;

// `pitch` is from column to column; `down`, `up` and `waste` are how far cards are fanned.
const SIZES = {
  roomy: {
    edge: 0.24,
    pitch: 1.16,
    height: 6.1,
    down: 0.13,
    up: 0.33,
    tightest: 0.28,
    waste: 0.36,
  },
  narrow: { edge: 0.1, pitch: 1.08, height: 7.6, down: 0.17, up: 0.5, tightest: 0.43, waste: 0.5 },
  low: { edge: 0.12, pitch: 1.14, height: 5.7, down: 0.11, up: 0.46, tightest: 0.38, waste: 0.5 },
};
const MOST_FANNED = 3;
const STOCK_THICKNESS = 0.002;

/**
 * The cards that are `shown` lie face up and can be read, wherever they are.
 * @param {Position} position @param {Rules} rules @param {keyof SIZES} screen
 * @param {string[]} shown @returns {Layout}
 */
export function layOut(position, rules, screen, shown = []) {
  const sizes = SIZES[screen];
  const { edge, pitch } = sizes;
  /** @param {number} column */
  const top = (column) => ({ x: edge + column * pitch, y: edge });
  const piles = [
    stock(position.stock, top(0)),
    waste(position.waste, top(1), Math.min(rules.draw, MOST_FANNED), sizes.waste),
    ...SUITS.map((suit, index) => home(suit, foundation(position, suit), top(3 + index))),
    ...position.tableau.map((cards, index) =>
      column(COLUMNS[index], cards, { ...top(index), y: edge + CARD_HEIGHT + 0.26 }, sizes, shown),
    ),
  ].map(withKeys);
  const width = top(COLUMNS.length - 1).x + 1 + edge;
  const bottom = () =>
    Math.max(...piles.flatMap(({ cards }) => cards.map(({ y }) => y))) + CARD_HEIGHT + edge;
  if ([...position.stock, ...position.waste.slice(0, -1)].some((card) => shown.includes(card))) {
    spread(piles[1], piles[0], shown, { x: edge, y: bottom() }, width - 2 * edge, sizes);
  }
  return { piles, width, height: Math.max(sizes.height, bottom()) };
}

/**
 * Moves the waste and the stock into one row, in the order in which their cards are drawn.
 * @param {LaidPile} waste @param {LaidPile} stock @param {string[]} shown
 * @param {Point} corner @param {number} width @param {typeof SIZES.low} sizes
 */
function spread(waste, stock, shown, { x, y }, width, sizes) {
  const spots = [...waste.cards, ...stock.cards.reverse()];
  const steps = spots.slice(0, -1).map(({ card, isFree }) => {
    if (isFree) return sizes.pitch;
    return shown.includes(card) ? sizes.waste : sizes.down;
  });
  const scale = Math.min(1, (width - 1) / sum(steps));
  for (const [index, spot] of spots.entries()) {
    spot.x = x + scale * sum(steps.slice(0, index));
    spot.y = y;
    spot.isUp = spot.isFree || shown.includes(spot.card);
    spot.isFanned = !spot.isFree && index < steps.length;
  }
}

/** @param {number[]} numbers */
const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

/**
 * The `pile` at a point, and the face-up `card` there.
 * @param {Layout} layout @param {Point} point
 */
export function spotAt({ piles }, point) {
  /** @param {Point} corner */
  const covers = ({ x, y }) =>
    point.x >= x && point.x <= x + 1 && point.y >= y && point.y <= y + CARD_HEIGHT;
  const pile = piles.find((other) => covers(other) || other.cards.some(covers));
  const spot = pile?.cards.findLast(covers);
  return { pile: pile?.name, card: spot?.isUp ? spot.card : undefined, isFree: spot?.isFree };
}

/** @param {Point & {name: string, cards: Omit<Spot, "key">[]}} pile @returns {LaidPile} */
function withKeys(pile) {
  const cards = pile.cards.map((spot, index) => {
    return { ...spot, key: spot.card === UNSEEN ? `${pile.name} ${index}` : spot.card };
  });
  return { ...pile, cards };
}

/** @param {string[]} cards @param {Point} corner */
function stock(cards, { x, y }) {
  const spots = cards.toReversed().map((card, index) => {
    const lift = index * STOCK_THICKNESS;
    return { card, x: x - lift, y: y - lift, isUp: false };
  });
  return { name: "stock", x, y, cards: spots };
}

/** @param {string[]} cards @param {Point} corner @param {number} fanned @param {number} step */
function waste(cards, { x, y }, fanned, step) {
  const first = Math.max(0, cards.length - fanned);
  const spots = cards.map((card, index) => ({
    card,
    x: x + step * Math.max(0, index - first),
    y,
    isUp: card !== UNSEEN,
    isFree: index === cards.length - 1,
    isFanned: index >= first && index < cards.length - 1,
  }));
  return { name: "waste", x, y, cards: spots };
}

/** @param {string} name @param {string[]} cards @param {Point} corner */
function home(name, cards, { x, y }) {
  const spots = cards.map((card) => ({ card, x, y, isUp: true, isFree: card === cards.at(-1) }));
  return { name, x, y, cards: spots };
}

/**
 * @param {string} name @param {Api["Column"]} cards @param {Point} corner
 * @param {typeof SIZES.low} sizes @param {string[]} shown
 */
function column(name, { down, up }, { x, y }, sizes, shown) {
  const steps = down.map((card) => (shown.includes(card) ? sizes.up : sizes.down));
  const firstUp = y + sum(steps);
  const room = sizes.height - sizes.edge - CARD_HEIGHT - firstUp;
  const step = Math.max(sizes.tightest, Math.min(sizes.up, room / up.length));
  const cards = [
    ...down.map((card, index) => {
      return { card, x, y: y + sum(steps.slice(0, index)), isUp: shown.includes(card) };
    }),
    ...up.map((card, index) => ({ card, x, y: firstUp + index * step, isUp: true, isFree: true })),
  ];
  return { name, x, y, cards };
}
