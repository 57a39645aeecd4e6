// Small helpers for the page's own elements and sentences.

/** @param {string} id */
export function byId(id) {
  const found = document.getElementById(id);
  if (!found) throw new Error(`the page has no element ${id}`);
  return found;
}

/** @param {import("./types.js").Moved} [detail] Whatever changes the page's state calls this. */
export const changed = (detail) => void dispatchEvent(new CustomEvent("changed", { detail }));

/**
 * Set an element's text, unless it has it: a screen reader would say it again.
 * @param {string} id
 * @param {string} text
 */
export function setText(id, text) {
  if (byId(id).textContent !== text) byId(id).textContent = text;
}

/**
 * Unlike `disabled`, this leaves the keyboard's focus where it is.
 * @param {string} id
 * @param {boolean} isEnabled
 */
export function enable(id, isEnabled) {
  byId(id).ariaDisabled = String(!isEnabled);
}

/** @param {string} text */
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @type {(message: string) => string} With a capital letter and a full stop. */
export const sentence = (message) => message && `${capitalised(message)}.`;

/** @type {(position: {text: string}) => string} Its text, with a line for each row. */
export const inRows = ({ text }) => text.replaceAll("/", "\n");
