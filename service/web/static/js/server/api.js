// The public API: positions, which are answered at once, and jobs.

import { TemporaryError } from "../errors.js";
import { pause, unlessAborted } from "../waiting.js";
import { send } from "./http.js";

const POLL_SECONDS = 1;
const ENDED = ["succeeded", "failed", "canceled"];

/**
 * Asks how a deal and its moves are read. Once `signal` is aborted, it never returns an answer.
 * @param {PositionRequest} body @param {AbortSignal} [signal]
 * @returns {Promise<Api["PositionAnswer"]>}
 */
export async function askPosition(body, signal) {
  const answer = await send("v1/klondike/position", { body, signal });
  signal?.throwIfAborted();
  return answer;
}

/**
 * Runs a job, and resolves to its result. Aborting `signal` cancels the job on the server.
 * @template {keyof Jobs} Kind
 * @param {Kind} kind @param {Jobs[Kind][0]} body @param {JobOptions<Jobs[Kind][1]>} options
 * @returns {Promise<Jobs[Kind][1]>}
 */
export async function runJob(kind, body, { signal, onProgress } = {}) {
  // A submission whose reply is lost is sent again, and must not start a second job.
  const headers = { "Idempotency-Key": crypto.getRandomValues(new Uint32Array(4)).join("-") };
  let interval = pause(POLL_SECONDS);
  let job = await send(`v1/${kind}?wait=${POLL_SECONDS}`, { body, headers, signal });
  try {
    while (!ENDED.includes(job.status)) {
      signal?.throwIfAborted();
      onProgress?.(job);
      await unlessAborted(interval, signal); // A crowded server answers without waiting.
      interval = pause(POLL_SECONDS);
      job = await unlessAborted(send(`v1/jobs/${job.id}?wait=${POLL_SECONDS}`, { signal }), signal);
    }
  } catch (error) {
    // If the cancellation fails, the job ends at its time limit.
    if (signal?.aborted) send(`v1/jobs/${job.id}/cancel`, { body: {} }).catch(() => {});
    throw error;
  }
  signal?.throwIfAborted();
  if (job.status === "succeeded") return job.result;
  throw new TemporaryError(job.error?.detail ?? "The search was cancelled.");
}
