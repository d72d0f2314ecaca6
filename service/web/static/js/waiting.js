// Waits that a signal can cut short.

/** @param {number} seconds @param {AbortSignal} [signal] */
export function pause(seconds, signal) {
  return unlessAborted(new Promise((resolve) => setTimeout(resolve, 1000 * seconds)), signal);
}

/** @template T @param {Promise<T>} promise @param {AbortSignal} [signal] @returns {Promise<T>} */
export function unlessAborted(promise, signal) {
  return new Promise((resolve, reject) => {
    const abort = () => reject(signal?.reason);
    signal?.addEventListener("abort", abort);
    promise.then(resolve, reject).finally(() => signal?.removeEventListener("abort", abort));
    if (signal?.aborted) abort();
  });
}
