// The one queue for all input. Each job starts when the one before it is done, so that it is judged
// against the position which that one left, however slow the server is.

import { report } from "./banner.js";

/** @type {Promise<unknown>} */
let last = Promise.resolve();
let current = new AbortController();

/** The signal for the calls of the job that is running. */
export const jobSignal = () => current.signal;

/**
 * Run a job in its turn. The promise is rejected if the job fails or is dropped.
 * @param {() => unknown} job
 */
export function inTurn(job) {
  const { signal } = current;
  const outcome = last.then(() => {
    signal.throwIfAborted();
    return job();
  });
  last = outcome.catch(() => {});
  return outcome;
}

/**
 * As `inTurn`, with any error shown in the banner.
 * @param {() => unknown} job
 */
export const enqueue = (job) => inTurn(job).catch(report);

/** Drop the job that is running, and all that wait. */
export function clearQueue() {
  current.abort();
  current = new AbortController();
  last = Promise.resolve();
}
