// The packs, and decks to start from, in record notation.

export const PACKS = {
  standard: {
    cards: "JQKA".repeat(4).padEnd(52, "-"),
    help: "Top card first: J, Q, K or A, and - for any other. Ranks or cards such as 10H do too.",
  },
  italian: {
    cards: "123".repeat(4).padEnd(40, "0"),
    help: "Top card first: 1, 2 or 3, and 0 for any other. Ranks or cards such as 7D do too.",
  },
};

/** @type {{name: string, credit: string, deck: string, pack: Api["Pack"]}[]} */
export const FAMOUS = [
  {
    name: "The record",
    credit: "Nessler, 2022",
    deck: "---AJ--Q---------QAKQJJ-QK/-----A----KJ-K--------A---",
    pack: "standard",
  },
  {
    name: "An earlier record",
    credit: "Collins, 2006",
    deck: "A-QK------Q----KA-----J---/-JAK----A--Q----J---QJ--K-",
    pack: "standard",
  },
  {
    name: "The endless game",
    credit: "Casella, 2024",
    deck: "---K---Q-KQAJ-----AAJ--J--/----------Q----KQ-J-----KA",
    pack: "standard",
  },
  {
    name: "Endless Camicia",
    credit: "drago-96, 2017",
    deck: "00302020303100000310/00100200002000000010",
    pack: "italian",
  },
];

/** The pack of which `deck` is the whole, if any. @param {string} deck */
export function packOf(deck) {
  /** @param {string} cards */
  const sorted = (cards) => [...cards.replace("/", "")].sort().join("");
  return Object.entries(PACKS).find(([, { cards }]) => sorted(cards) === sorted(deck))?.[0];
}

/** @param {Api["Pack"]} pack */
export function shuffled(pack) {
  const left = [...PACKS[pack].cards];
  const size = left.length / 2;
  const takeAny = () => left.splice(Math.floor(Math.random() * left.length), 1);
  const deal = () => Array.from({ length: size }, takeAny).join("");
  return `${deal()}/${deal()}`;
}
