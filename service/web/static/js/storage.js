// What the browser remembers between visits, for all its tabs. Where storage is refused, it lasts
// for this visit.

const PREFIX = "dealwise.";
const unstored = new Map();

/** @param {string} name @returns {any} The value, or null. */
export function recall(name) {
  if (unstored.has(name)) return unstored.get(name);
  try {
    return JSON.parse(localStorage.getItem(PREFIX + name) ?? "null");
  } catch {
    return null;
  }
}

/** @param {string} name @param {unknown} value */
export function remember(name, value) {
  try {
    localStorage.setItem(PREFIX + name, JSON.stringify(value));
    unstored.delete(name);
  } catch {
    unstored.set(name, value);
  }
}
