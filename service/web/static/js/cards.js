// Cards as the API writes them, such as "TD", and how they look and sound.

import { html, svg, symbol } from "./dom.js";

export const UNSEEN = "??";
export const RANKS = [..."A23456789TJQK"];
export const SUITS = [..."SHCD"];
/** @type {Record<string, string>} */
export const SUIT_NAMES = { S: "spades", H: "hearts", C: "clubs", D: "diamonds" };
export const PACK = SUITS.flatMap((suit) => RANKS.map((rank) => rank + suit));

/** @type {Record<string, string>} */
const RANK_NAMES = { A: "ace", T: "10", J: "jack", Q: "queen", K: "king" };
// A card, or a move in notation such as 9H-t5.
const CARD_IN_TEXT = /\b([A2-9TJQK][CDHS](?:-t[1-7]|-f)?)\b/;

// The rows that have a pip on each side, then those with one in the middle; from 0 to 1.
/** @type {Record<string, number[][]>} */
const PIP_ROWS = {
  2: [[], [0, 1]],
  3: [[], [0, 1 / 2, 1]],
  4: [[0, 1], []],
  5: [[0, 1], [1 / 2]],
  6: [[0, 1 / 2, 1], []],
  7: [[0, 1 / 2, 1], [1 / 4]],
  8: [
    [0, 1 / 2, 1],
    [1 / 4, 3 / 4],
  ],
  9: [[0, 1 / 3, 2 / 3, 1], [1 / 2]],
  T: [
    [0, 1 / 3, 2 / 3, 1],
    [1 / 6, 5 / 6],
  ],
};

/** @param {string} rank */
export const rankLabel = (rank) => (rank === "T" ? "10" : rank);

/** @param {string} rank */
export const rankName = (rank) => RANK_NAMES[rank] ?? rank;

/** @param {string} card */
export const cardName = (card) =>
  card === UNSEEN ? "unseen card" : `${rankName(card[0])} of ${SUIT_NAMES[card[1]]}`;

/** @param {string} suit */
export const suitSymbol = (suit) => symbol(`suit-${suit}`, "suit");

/** A card's rank and suit, to stand in a line of text. @param {string} card */
export const cardLabel = (card) =>
  html(
    "span",
    { class: "card-label", "data-suit": card[1], role: "img", "aria-label": cardName(card) },
    rankLabel(card[0]),
    suitSymbol(card[1]),
  );

/** A sentence with labels in place of its cards. */
export const withCards = (text = "") =>
  text.split(CARD_IN_TEXT).map((part, index) => {
    if (index % 2 === 0) return part;
    const [card, pile] = part.split("-");
    return [
      cardLabel(card),
      pile && ` to ${pile === "f" ? "the foundation" : `column ${pile[1]}`}`,
    ];
  });

/** A card's face, large and small. The style sheet shows one of the two. @param {string} card */
export function cardFace(card) {
  const [rank, suit] = card;
  const isCourt = "JQK".includes(rank);
  /** @param {number} x @param {number} y @param {number} size */
  const emblem = (x, y, size) =>
    isCourt ? place(`court-${rank}`, x, y, size, "crown") : place(`suit-${suit}`, x, y, size);
  const picture = isCourt
    ? [
        svg("rect", { class: "court", x: 9, y: 37, width: 82, height: 94, rx: 5 }),
        emblem(50, 71, 50),
        place(`suit-${suit}`, 50, 111, 22),
      ]
    : (pips(rank, suit) ?? emblem(50, 82, 54));
  return svg(
    "svg",
    { class: "face", viewBox: "0 0 100 140", "data-suit": suit, "aria-hidden": true },
    svg("g", { class: "large" }, corners(rank, suit, 21), svg("g", { class: "picture" }, picture)),
    svg(
      "g",
      { class: "small" },
      corners(rank, suit, 34),
      svg("g", { class: "picture" }, emblem(50, 94, 62)),
    ),
  );
}

/** @param {string} rank @param {string} suit @param {number} size */
const corners = (rank, suit, size) => [
  svg("text", { x: 8, y: 7 + size * 0.95, "font-size": size * 1.33 }, rankLabel(rank)),
  place(`suit-${suit}`, 93 - size / 2, 7 + size / 2, size),
  place(`suit-${suit}`, 7 + size / 2, 11 + size * 1.6, size, "edge"),
];

/** @param {string} rank @param {string} suit */
function pips(rank, suit) {
  if (!PIP_ROWS[rank]) return null;
  const [sides, middle] = PIP_ROWS[rank];
  const size = sides.length > 3 ? 20 : 23;
  /** @type {(x: number) => (row: number) => SVGElement} */
  const pip = (x) => (row) => place(`suit-${suit}`, x, 50 + 69 * row, size);
  return [sides.map(pip(27)), sides.map(pip(73)), middle.map(pip(50))];
}

/** @type {(id: string, x: number, y: number, size: number, kind?: string) => SVGElement} */
const place = (id, x, y, size, kind) =>
  svg("use", {
    href: `#${id}`,
    class: kind,
    x: x - size / 2,
    y: y - size / 2,
    width: size,
    height: size,
  });
