// Small helpers for the page. Text is only ever set as text, never as markup.

/** @param {string} id */
export function byId(id) {
  const found = document.getElementById(id);
  if (!found) throw new Error(`the page has no element ${id}`);
  return found;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {...(Node | string)} children
 */
export function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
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

/**
 * @param {HTMLElement} target
 * @param {Record<string, number>} numbers CSS variables, without their dashes.
 */
export function setNumbers(target, numbers) {
  for (const [name, value] of Object.entries(numbers)) {
    target.style.setProperty(`--${name}`, String(value));
  }
}

/**
 * Replace a list's items, and return whether they differ. Equal ones are left alone, so that a press
 * or an open menu is not cut short. If the focus was on an item, it goes to the new one in its place.
 * @param {HTMLElement} list
 * @param {HTMLElement[]} items
 */
export function refill(list, items) {
  const old = [...list.children];
  if (old.length === items.length && old.every((item, at) => item.isEqualNode(items[at]))) {
    return false;
  }
  const focused = old.findIndex((item) => item.contains(document.activeElement));
  list.replaceChildren(...items);
  const heir = items[Math.min(focused, items.length - 1)];
  heir?.querySelector(/** @type {"button"} */ ("button, select"))?.focus({ preventScroll: true });
  return true;
}

/** @param {string} text */
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/**
 * A message with a capital letter and a full stop.
 * @param {string} message
 */
export const sentence = (message) => message && `${capitalised(message)}.`;

/**
 * `1 move`, `2 moves`, `181,440 boards`.
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun) {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}
