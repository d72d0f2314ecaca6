// Numbers and times as people say them.

/** @type {[string, number][]} */
const UNITS = [
  ["day", 86400],
  ["hour", 3600],
  ["minute", 60],
  ["second", 1],
];

/** @param {number} value */
export const number = (value) => value.toLocaleString("en");

/** @param {number} value @param {string} noun */
export const count = (value, noun) => `${number(value)} ${noun}${value === 1 ? "" : "s"}`;

/** @param {string} text */
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @param {number} share */
export const percent = (share) => `${Math.round(100 * share)}%`;

/** A time in its two largest units, such as "2 hours 19 minutes". @param {number} exactSeconds */
export function duration(exactSeconds) {
  const seconds = Math.round(exactSeconds);
  const largest = UNITS.findIndex(([, size]) => seconds >= size);
  if (largest < 0) return "under a second";
  const [[noun, size], [smallNoun, smallSize] = UNITS[largest]] = UNITS.slice(largest);
  const rest = Math.floor((seconds % size) / smallSize);
  return count(Math.floor(seconds / size), noun) + (rest ? ` ${count(rest, smallNoun)}` : "");
}
