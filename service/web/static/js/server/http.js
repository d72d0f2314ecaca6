// Sends a request, and tries it again if the server wants a key, is busy or is away for a while.

import { InputError, TemporaryError } from "../errors.js";
import { notify } from "../notice.js";
import { pause } from "../waiting.js";
import { duration } from "../words.js";
import { askForKey, currentKey } from "./key.js";

const NO_REPLY = 0;
const AWAY = "The server cannot be reached";
// A proxy answers 502 or 504 while the server behind it is restarted.
/** @type {Record<number, string>} */
const PASSING_TROUBLES = {
  [NO_REPLY]: AWAY,
  429: "There have been too many requests",
  502: AWAY,
  503: "The server is busy",
  504: AWAY,
};
const MOST_RETRIES = 4;
const LONGEST_RETRY_SECONDS = 120;
const TIMEOUT_MILLISECONDS = 20_000;

/**
 * Posts `body`, or without one fetches `path`, and resolves to the reply. `signal` stops further
 * tries, but never one in flight: its reply may name a job that must then be cancelled.
 * @param {string} path
 * @param {{body?: object, headers?: Record<string, string>, signal?: AbortSignal}} request
 */
export async function send(path, { body, headers, signal }) {
  for (let retries = 0; ; ) {
    signal?.throwIfAborted();
    const key = currentKey();
    const { status, reply, retryAfter } = await exchange(path, { body, headers, key });
    if (reply && status < 400) return reply;
    signal?.throwIfAborted();
    if (status === 401) {
      if (!(await askForKey(key))) throw new TemporaryError("This server needs an API key.");
    } else if (status in PASSING_TROUBLES) {
      await waitToRetry(PASSING_TROUBLES[status], retryAfter, retries++, signal);
    } else {
      throw errorFor(status, reply);
    }
  }
}

/** @param {string} path @param {{body?: object, headers?: object, key: string | null}} request */
async function exchange(path, { body, headers, key }) {
  try {
    const response = await fetch(path, {
      method: body ? "POST" : "GET",
      body: JSON.stringify(body),
      headers: {
        ...headers,
        ...(body && { "Content-Type": "application/json" }),
        ...(key && { Authorization: `Bearer ${key}` }),
      },
      signal: AbortSignal.timeout(TIMEOUT_MILLISECONDS),
    });
    const isJson = response.headers.get("Content-Type")?.includes("json");
    return {
      status: response.status,
      reply: isJson ? await response.json() : null,
      retryAfter: Number(response.headers.get("Retry-After")),
    };
  } catch {
    return { status: NO_REPLY, reply: null, retryAfter: 0 };
  }
}

/**
 * @param {string} trouble
 * @param {number} retryAfter
 * @param {number} retries
 * @param {AbortSignal} [signal]
 */
async function waitToRetry(trouble, retryAfter, retries, signal) {
  const seconds = Math.max(retryAfter || 0, 2 ** retries);
  if (seconds > LONGEST_RETRY_SECONDS) {
    throw new TemporaryError(`${trouble}. Try again in ${duration(seconds)}.`);
  }
  if (retries === MOST_RETRIES) throw new TemporaryError(trouble);
  const dismiss = notify(`${trouble}. Trying again in ${duration(seconds)}…`, seconds);
  await pause(seconds, signal).finally(dismiss);
}

/** @param {number} status @param {Api["Problem"] | null} problem */
function errorFor(status, problem) {
  // A job is all that the page can ask for in vain.
  if (status === 404 && problem) return new TemporaryError("The server no longer has this search.");
  if (status === 413) return new InputError("That is more text than this server takes.");
  const [error] = problem?.errors ?? [];
  if (!error) return new TemporaryError(problem?.detail ?? `The server answered ${status}.`);
  const { field, cause, code } = error;
  return new InputError(field ? `${fieldName(field)}: ${cause}` : cause, { field, code });
}

/** `rules.draw` is "draw", and `moves[0]` is "move 1". @param {string} field */
function fieldName(field) {
  const move = /^moves\[(\d+)\]/.exec(field)?.[1];
  return move ? `move ${Number(move) + 1}` : field.replace(/^\w+\./, "").replaceAll("_", " ");
}
