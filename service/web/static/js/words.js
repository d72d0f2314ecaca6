// Numbers and times as people say them.

const UNITS = [
  ["day", 86400],
  ["hour", 3600],
  ["minute", 60],
  ["second", 1],
];

export const number = (value) => value.toLocaleString("en");

export const count = (value, noun) => `${number(value)} ${noun}${value === 1 ? "" : "s"}`;

export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

export const percent = (share) => `${Math.round(100 * share)}%`;

/** In the two largest units that it needs: "2 hours 19 minutes". */
export function duration(exactSeconds) {
  const seconds = Math.round(exactSeconds);
  const largest = UNITS.findIndex(([, size]) => seconds >= size);
  if (largest < 0) return "under a second";
  return UNITS.slice(largest, largest + 2)
    .map(([noun, size], index) => [(index ? seconds % UNITS[largest][1] : seconds) / size, noun])
    .filter(([value]) => value >= 1)
    .map(([value, noun]) => count(Math.floor(value), noun))
    .join(" ");
}
