// What the browser remembers between visits. Where storage is refused, it lasts for this one.

const PREFIX = "dealwise.";
const thisVisit = new Map();

export function recall(name, fallback = null) {
  if (thisVisit.has(name)) return thisVisit.get(name) ?? fallback;
  try {
    return JSON.parse(localStorage.getItem(PREFIX + name)) ?? fallback;
  } catch {
    return fallback;
  }
}

export function remember(name, value) {
  thisVisit.set(name, value);
  try {
    localStorage.setItem(PREFIX + name, JSON.stringify(value));
  } catch {
    // It is still in `thisVisit`.
  }
}
