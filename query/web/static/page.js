// Small helpers for the page's own elements and sentences.

import { element } from "./board/dom.js";

/** @param {string} id */
export function byId(id) {
  const found = document.getElementById(id);
  if (!found) throw new Error(`the page has no element ${id}`);
  return found;
}

/**
 * @param {string} className
 * @param {() => void} onClick
 * @param {...(Node | string)} children
 */
export function button(className, onClick, ...children) {
  const made = element("button", className, ...children);
  made.type = "button";
  made.addEventListener("click", onClick);
  return made;
}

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

/**
 * A message with a capital letter and a full stop.
 * @param {string} message
 */
export const sentence = (message) => message && `${capitalised(message)}.`;
