// The address that holds a game: `#v1/GAME?FIELDS`. People share these, so version 1 must open for
// ever, with the meaning that docs/web.md gives it. A change of meaning takes a new version.

import { InputError } from "./errors.js";
import { set, state } from "./state.js";

const VERSION = "v1";
const SHAPE = /^#(?<version>v[1-9]\d*)\/(?<game>[a-z]+)(?:\?(?<query>.*))?$/;
const REWRITE_MILLISECONDS = 500;
// This writes what `numberField` reads: no exponent, however small or large the number.
const PLAIN_NUMBER = new Intl.NumberFormat("en", { useGrouping: false, maximumFractionDigits: 20 });

let rewrite = 0;
addEventListener("hashchange", () => clearTimeout(rewrite));

/** @param {string} address @returns {{game: GameName, fields: URLSearchParams}} */
export function readAddress(address) {
  const { version, game, query } = SHAPE.exec(address)?.groups ?? {};
  if (!version) throw new InputError("it does not name a game");
  if (version !== VERSION) throw new InputError("it needs a later release of dealwise");
  if (game === "klondike" || game === "beggar") return { game, fields: new URLSearchParams(query) };
  throw new InputError(`there is no game called "${game}"`);
}

/**
 * The address of a game. Fields that are null are left out.
 * @param {GameName} game @param {Record<string, string | number | null>} fields
 */
export function addressOf(game, fields = {}) {
  const query = new URLSearchParams();
  for (const [name, value] of Object.entries(fields)) {
    if (value !== null)
      query.set(name, typeof value === "number" ? PLAIN_NUMBER.format(value) : value);
  }
  const text = String(query).replaceAll("%3A", ":").replaceAll("%2F", "/");
  return `#${VERSION}/${game}${text && `?${text}`}`;
}

/**
 * Shows an address, and remembers it for the next visit. With `isNew`, Back returns to the old one.
 * @param {string} address
 */
export function writeAddress(address, isNew = false) {
  const { game } = readAddress(address);
  set({ addresses: { ...state.addresses, last: game, [game]: address } });
  setHash(address, isNew);
}

/**
 * Browsers limit how often an address may change, and dragging the strip can reach that limit.
 * @param {string} hash @param {boolean} isNew
 */
function setHash(hash, isNew) {
  clearTimeout(rewrite);
  if (hash === location.hash) return;
  try {
    history[isNew ? "pushState" : "replaceState"](null, "", hash);
  } catch {
    // Safari throws, where Chromium does nothing.
  }
  if (hash !== location.hash) rewrite = setTimeout(setHash, REWRITE_MILLISECONDS, hash, isNew);
}

/**
 * Refuses a field that would be passed over or read twice, since that could change the game.
 * @param {URLSearchParams} fields @param {string[]} known
 */
export function checkFields(fields, known) {
  for (const name of fields.keys()) {
    if (!known.includes(name)) throw new InputError(`"${name}" is not one of its fields`);
    if (fields.getAll(name).length > 1) throw new InputError(`it gives "${name}" twice`);
  }
}

/** @param {URLSearchParams} fields @param {string} name */
export function numberField(fields, name) {
  const text = fields.get(name);
  if (text === null) return null;
  if (!/^\d+(\.\d+)?$/.test(text)) throw new InputError(`"${name}" must be a number`);
  return Number(text);
}

/** A flag that is left out is true. @param {URLSearchParams} fields @param {string} name */
export const flagField = (fields, name) => choiceField(fields, name, ["1", "0"]) === "1";

/**
 * The first of `choices` is what leaving the field out means.
 * @template {string} T
 * @param {URLSearchParams} fields @param {string} name @param {T[]} choices
 */
export function choiceField(fields, name, choices) {
  const choice = choices.find((other) => other === (fields.get(name) ?? choices[0]));
  if (!choice) throw new InputError(`"${name}" must be ${choices.join(" or ")}`);
  return choice;
}
