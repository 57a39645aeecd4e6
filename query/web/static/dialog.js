// The one dialog, which asks for a few pieces of text and stays open until the server takes them.

import { pause } from "./autoplay.js";
import { messageOf } from "./banner.js";
import { element } from "./board/dom.js";
import { byId, sentence, setText } from "./page.js";
import { newOpening } from "./session.js";

/** @import {Field, Params} from "./types.js" */

const dialog = /** @type {HTMLDialogElement} */ (byId("dialog"));
const form = /** @type {HTMLFormElement} */ (byId("dialog-form"));

/** @param {Field} field */
function labelled({ name, label, value = "", example = "", rows }) {
  const input = rows ? Object.assign(element("textarea", ""), { rows }) : element("input", "");
  Object.assign(input, { name, value, placeholder: example, spellcheck: false });
  input.setAttribute("autocapitalize", "off");
  input.setAttribute("autocomplete", "off");
  return element("label", "field", element("span", "", label), input);
}

/** @param {string} message */
function showError(message) {
  byId("dialog-status").className = "error";
  setText("dialog-status", sentence(message));
}

/**
 * @param {string} title
 * @param {Field[]} fields
 * @param {(filled: Params, signal: AbortSignal) => Promise<unknown>} submit Its error is shown here.
 * @param {string} error What is already known to be wrong with the fields.
 */
export function askFor(title, fields, submit, error = "") {
  pause();
  setText("dialog-title", title);
  showError(error);
  byId("dialog-fields").replaceChildren(...fields.map(labelled));
  form.onsubmit = (event) => {
    event.preventDefault();
    const given = [...new FormData(form)].map(([name, text]) => [name, String(text)]);
    const filled = Object.fromEntries(given.filter(([, text]) => text.trim()));
    byId("dialog-status").className = "";
    setText("dialog-status", "Working…");
    submit(filled, newOpening()).then(
      () => dialog.close(),
      (refusal) => messageOf(refusal) && showError(messageOf(refusal)),
    );
  };
  dialog.showModal();
  form.querySelector(/** @type {"input"} */ ("input, textarea"))?.select();
}

dialog.oncancel = byId("dialog-cancel").onclick = () => {
  newOpening();
  dialog.close();
};
