// Errors that the player is told about.

import { capital } from "./words.js";

/** Something that the player or the address asked for cannot be done. */
export class InputError extends Error {
  /** @param {string} message @param {Pick<Failure, "field" | "code">} [details] */
  constructor(message, details = {}) {
    super(message);
    this.details = details;
  }
}

/** Nothing was wrong with the request, so it is worth making again. */
export class TemporaryError extends Error {}

/**
 * Puts an error into words, or returns null for an abort. A fault of the page is logged too.
 * @param {unknown} error @param {() => unknown} [retry] @returns {Failure | null}
 */
export function explain(error, retry) {
  if (error instanceof DOMException && error.name === "AbortError") return null;
  if (error instanceof InputError) return { message: sentence(error.message), ...error.details };
  if (error instanceof TemporaryError) return { message: sentence(error.message), retry };
  reportError(error);
  return { message: "The page has a fault, and could not do that." };
}

/** @param {string} text */
const sentence = (text) => capital(text).replace(/(?<![.?!])$/, ".");
