// The public API: keys, waiting for a busy server, and jobs.

import { askForKey, currentKey } from "./key.js";
import { notify } from "./notice.js";
import { duration } from "./words.js";

const TRY_LATER = { 429: "There have been too many requests", 503: "The server is busy" };
const MOST_RETRIES = 4;
const LONGEST_RETRY_SECONDS = 60;
const POLL_SECONDS = 1;
const ENDED = ["succeeded", "failed", "canceled"];

/** A failure to tell the player about. `field` names the part of the request at fault. */
export class Refusal extends Error {
  constructor(message, field = null) {
    super(message);
    this.field = field;
  }
}

/** Asks a route that answers at once. Once `signal` is aborted, it never returns an answer. */
export async function ask(route, body, signal) {
  const answer = await send(`v1/${route}`, body, signal);
  signal?.throwIfAborted();
  return answer;
}

/** Resolves to a job's result. Aborting `signal` cancels the job on the server. */
export async function run(route, body, { signal, onProgress } = {}) {
  let job;
  let turn = pause(POLL_SECONDS);
  try {
    job = await send(`v1/${route}?wait=${POLL_SECONDS}`, body, signal);
    while (!ENDED.includes(job.status)) {
      signal?.throwIfAborted();
      onProgress?.(job);
      await turn; // A crowded server answers without waiting.
      turn = pause(POLL_SECONDS);
      const poll = send(`v1/jobs/${job.id}?wait=${POLL_SECONDS}`, null, signal);
      job = await unlessAborted(poll, signal);
    }
  } catch (error) {
    // If cancelling fails, the job ends at its time limit.
    if (job && !(error instanceof Refusal)) send(`v1/jobs/${job.id}/cancel`, {}).catch(() => {});
    throw error;
  }
  signal?.throwIfAborted();
  if (job.status !== "succeeded") throw new Refusal(job.error?.detail ?? "The job was cancelled.");
  return job.result;
}

export function pause(seconds, signal) {
  return unlessAborted(new Promise((resolve) => setTimeout(resolve, 1000 * seconds)), signal);
}

function unlessAborted(promise, signal) {
  return new Promise((resolve, reject) => {
    const abort = () => reject(signal.reason);
    signal?.addEventListener("abort", abort);
    promise.then(resolve, reject).finally(() => signal?.removeEventListener("abort", abort));
    if (signal?.aborted) abort();
  });
}

/** A request in flight is never aborted: its reply may name a job that must then be cancelled. */
async function send(path, body, signal) {
  for (let retries = 0; ; ) {
    signal?.throwIfAborted();
    const key = currentKey();
    const response = await request(path, body, key);
    const reply = await response.json().catch(() => null);
    if (response.ok && reply) return reply;
    signal?.throwIfAborted();
    if (response.status === 401) {
      if (!(await askForKey(key))) throw new Refusal("This server needs an API key.");
    } else if (response.status in TRY_LATER) {
      await waitToRetry(response, retries++, signal);
    } else {
      const cause = reply?.errors?.[0]?.cause ?? reply?.detail;
      throw new Refusal(cause ?? `The server answered ${response.status}.`, reply?.field);
    }
  }
}

async function request(path, body, key) {
  const headers = key ? { Authorization: `Bearer ${key}` } : {};
  const post = body && {
    method: "POST",
    headers: { ...headers, "Content-Type": "application/json" },
    body: JSON.stringify(body),
  };
  try {
    return await fetch(path, post ?? { headers });
  } catch {
    throw new Refusal("The server cannot be reached. Check your connection and try again.");
  }
}

async function waitToRetry(response, retries, signal) {
  const cause = TRY_LATER[response.status];
  const seconds = Math.max(Number(response.headers.get("Retry-After")) || 0, 2 ** retries);
  if (retries === MOST_RETRIES || seconds > LONGEST_RETRY_SECONDS) {
    throw new Refusal(`${cause}. Try again in ${duration(seconds)}.`);
  }
  notify(`${cause}. Trying again in ${duration(seconds)}…`, seconds);
  await pause(seconds, signal);
}
