// The one dialog, which asks for a few pieces of text and stays open until the server takes them.

import { pause } from "./autoplay.js";
import { messageOf } from "./banner.js";
import { byId, element, sentence, setText } from "./dom.js";
import { clearQueue, inTurn } from "./queue.js";

/** @import {Field, Params} from "./types.js" */

const dialog = /** @type {HTMLDialogElement} */ (byId("dialog"));
const form = /** @type {HTMLFormElement} */ (byId("dialog-form"));
let isWorking = false;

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

function cancel() {
  if (isWorking) clearQueue();
  dialog.close();
}

/**
 * @param {string} title
 * @param {Field[]} fields
 * @param {(given: Params) => Promise<unknown>} submit Run in its turn. Its error is shown here.
 * @param {string} error What is already known to be wrong with the fields.
 */
export function askFor(title, fields, submit, error = "") {
  pause();
  setText("dialog-title", title);
  showError(error);
  byId("dialog-fields").replaceChildren(...fields.map(labelled));
  form.onsubmit = async (event) => {
    event.preventDefault();
    if (isWorking) return;
    const given = /** @type {Params} */ (Object.fromEntries(new FormData(form)));
    isWorking = true;
    byId("dialog-status").className = "";
    setText("dialog-status", "Working…");
    try {
      await inTurn(() => submit(given));
      dialog.close();
    } catch (refusal) {
      showError(messageOf(refusal));
    }
    isWorking = false;
  };
  dialog.showModal();
  form.querySelector(/** @type {"input"} */ ("input, textarea"))?.select();
}

dialog.oncancel = byId("dialog-cancel").onclick = cancel;
