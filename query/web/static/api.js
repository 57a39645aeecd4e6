// Calls to the server. A call waits out a busy or a stopped server, until it is aborted.

import { tell } from "./banner.js";

/** @import {Params} from "./types.js" */

/** How long to wait before asking again, and before looking whether a silent server is alive. */
const RETRY_MILLISECONDS = 1000;
/** A server that is searching still sends a file at once. One that takes this long has hung. */
const HUNG_MILLISECONDS = 3000;
const STOPPED = "the server is not answering. You can play on; for values, run puzzlebase serve";
/** With this header, the server's messages name the page's fields. */
const HEADERS = { "X-Explorer": "1" };

/** @type {Map<symbol, string>} The calls that are under way, each with why it waits, if it does. */
const calls = new Map();
let isWatching = false;

const pause = () => new Promise((resolve) => setTimeout(resolve, RETRY_MILLISECONDS));
const tellDelay = () => tell("busy", [...calls.values()].find(Boolean) ?? "");

/** While calls are slow, keep asking for a small file, to tell a long search from a dead server. */
async function watchServer() {
  if (isWatching) return;
  isWatching = true;
  let isAlive = false;
  while (calls.size || !isAlive) {
    const signal = AbortSignal.timeout(HUNG_MILLISECONDS);
    isAlive = await fetch("static/icon.svg", { signal, cache: "no-store" }).then(
      (response) => response.ok,
      () => false,
    );
    tell("stopped", isAlive ? "" : STOPPED);
    await pause();
  }
  isWatching = false;
}

/**
 * The status and the body of a reply, or null where the connection failed.
 * @param {string} url
 * @param {AbortSignal} signal
 * @returns {Promise<{status: number, body: any} | null>}
 */
async function attempt(url, signal) {
  let response;
  try {
    response = await fetch(url, { signal, headers: HEADERS });
    return { status: response.status, body: await response.json() };
  } catch {
    if (!response || response.ok) return null;
    return { status: response.status, body: { error: `the server answered ${response.status}` } };
  }
}

/**
 * The reply of a route. It throws the server's error, and never returns once it is aborted.
 * @param {string} route
 * @param {Params} params Those that are empty are left out.
 * @param {AbortSignal} signal
 */
export async function ask(route, params, signal) {
  const query = new URLSearchParams(Object.entries(params).filter(([, value]) => value));
  const call = Symbol();
  const whenSlow = setTimeout(watchServer, RETRY_MILLISECONDS);
  calls.set(call, "");
  try {
    for (;;) {
      const reply = await attempt(`api/${route}?${query}`, signal);
      signal.throwIfAborted();
      if (reply) tell("stopped", "");
      if (reply?.status === 200) return reply.body;
      if (reply && reply.status !== 503) throw new Error(reply.body.error);
      calls.set(call, reply ? `waiting: ${reply.body.error.split(";")[0]}` : "");
      tellDelay();
      await pause();
    }
  } finally {
    clearTimeout(whenSlow);
    calls.delete(call);
    tellDelay();
  }
}
