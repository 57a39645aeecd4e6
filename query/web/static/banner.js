// The banner, which tells of trouble with the server, a refusal, or how a board was read.

import { byId, sentence, setText } from "./page.js";

/** The kinds of message, the most urgent first. Only that one is shown. */
const KINDS = /** @type {const} */ (["stopped", "refused", "busy", "notice"]);
/** @typedef {typeof KINDS[number]} Kind */

/** @type {Map<Kind, string>} */
const messages = new Map();
/** @type {Set<Kind>} */
const dismissed = new Set();

const shownKind = () => KINDS.find((kind) => messages.get(kind) && !dismissed.has(kind));

function show() {
  const kind = shownKind();
  document.body.dataset.trouble = kind ?? "";
  setText("trouble", kind ? sentence(messages.get(kind) ?? "") : "");
}

/**
 * @param {Kind} kind
 * @param {string} message Empty to take it back.
 */
export function tell(kind, message) {
  if (message !== messages.get(kind) || kind === "refused") dismissed.delete(kind);
  messages.set(kind, message);
  show();
}

/**
 * The message of an error. It is empty where the work was only overtaken by other work.
 * @param {unknown} error
 */
export function messageOf(error) {
  return error instanceof Error && error.name !== "AbortError" ? error.message : "";
}

/** @param {unknown} error */
export function report(error) {
  if (messageOf(error)) tell("refused", messageOf(error));
}

export function dismiss() {
  const kind = shownKind();
  if (kind) dismissed.add(kind);
  show();
}

byId("dismiss").onclick = dismiss;
