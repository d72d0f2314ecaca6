// Decks to start from, in record notation: a dash is any card from 2 to 10.

export const FAMOUS = [
  {
    name: "The record",
    credit: "Nessler, 2022",
    deck: "---AJ--Q---------QAKQJJ-QK/-----A----KJ-K--------A---",
  },
  {
    name: "An earlier record",
    credit: "Collins, 2006",
    deck: "A-QK------Q----KA-----J---/-JAK----A--Q----J---QJ--K-",
  },
  {
    name: "The endless game",
    credit: "Casella, 2024",
    deck: "---K---Q-KQAJ-----AAJ--J--/----------Q----KQ-J-----KA",
  },
];

const HAND = 26;

export function shuffled() {
  const left = [..."JQKA".repeat(4).padEnd(2 * HAND, "-")];
  const takeAny = () => left.splice(Math.floor(Math.random() * left.length), 1);
  const deal = () => Array.from({ length: HAND }, takeAny).join("");
  return `${deal()}/${deal()}`;
}
