// Calls to the server. A call waits out a busy or a stopped server, until it is aborted.

import { tell } from "./banner.js";

/** How long to wait before asking again, and before looking whether a silent server is alive. */
const RETRY_MILLISECONDS = 1000;
/** A server that is searching still sends a file at once. One that takes this long has hung. */
const HUNG_MILLISECONDS = 3000;
const STOPPED = "the server is not answering. You can play on; for values, run puzzlebase serve";
/** With this header, the server's messages name the page's fields. */
const headers = { "X-Explorer": "1" };

/** @type {Map<symbol, string>} The calls that are under way, each with why it waits, if it does. */
const calls = new Map();
let isWatching = false;

const pause = () => new Promise((resolve) => setTimeout(resolve, RETRY_MILLISECONDS));
const tellDelay = () => tell("busy", [...calls.values()].find(Boolean) ?? "");

/** While calls are slow, keep asking for a small file, to tell a long search from a dead server. */
async function watchServer() {
  if (isWatching) return;
  isWatching = true;
  for (let isAlive = false; calls.size || !isAlive; await pause()) {
    const signal = AbortSignal.timeout(HUNG_MILLISECONDS);
    const reply = await fetch("static/icon.svg", { signal, cache: "no-store" }).catch(() => null);
    isAlive = reply?.ok ?? false;
    tell("stopped", isAlive ? "" : STOPPED);
  }
  isWatching = false;
}

/**
 * The reply of a route. It throws the server's error, and never returns once it is aborted.
 * @param {string} route
 * @param {import("./types.js").Params} params Those that are empty are left out.
 * @param {AbortSignal} signal
 */
export async function ask(route, params, signal) {
  const query = new URLSearchParams(Object.entries(params).filter(([, value]) => value));
  const call = Symbol();
  const whenSlow = setTimeout(watchServer, RETRY_MILLISECONDS);
  calls.set(call, "");
  try {
    for (;;) {
      const reply = await fetch(`api/${route}?${query}`, { signal, headers }).catch(() => null);
      const body = await reply?.json().catch(() => null);
      signal.throwIfAborted();
      if (reply) tell("stopped", "");
      if (reply?.ok && body) return body;
      if (reply && !reply.ok && reply.status !== 503) {
        throw new Error(body?.error ?? `the server answered ${reply.status}`);
      }
      calls.set(call, body ? `waiting: ${body.error.split(";")[0]}` : "");
      tellDelay();
      await pause();
    }
  } finally {
    clearTimeout(whenSlow);
    calls.delete(call);
    tellDelay();
  }
}
