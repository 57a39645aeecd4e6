// Small helpers for elements. Text is only ever set as text, never as markup.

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
 * @param {HTMLElement} target
 * @param {Record<string, number>} numbers CSS variables, without their dashes.
 */
export function setNumbers(target, numbers) {
  for (const [name, value] of Object.entries(numbers)) {
    target.style.setProperty(`--${name}`, String(value));
  }
  return target;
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
  heir?.querySelector("button")?.focus({ preventScroll: true });
  return true;
}

/**
 * `1 move`, `2 moves`, `181,440 boards`.
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun) {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}
