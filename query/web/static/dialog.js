// The one dialog, which asks for a few pieces of text and stays open until the server takes them.

import { pause } from "./autoplay.js";
import { messageOf } from "./banner.js";
import { byId, sentence, setText } from "./page.js";
import { cancelReading } from "./reading.js";

/** @import {Params} from "./types.js" */

export const dialog = /** @type {HTMLDialogElement} */ (byId("dialog"));
const inputs = [...dialog.querySelectorAll(/** @type {"input"} */ ("input, textarea"))];

/** @param {string} message */
function showError(message) {
  byId("dialog-status").className = "error";
  setText("dialog-status", sentence(message));
}

/**
 * @param {string} title
 * @param {Params} fields The first value of each field to show.
 * @param {(given: Params) => Promise<unknown>} submit Its error is shown here.
 * @param {string} error What is already known to be wrong with the fields.
 */
export function askFor(title, fields, submit, error = "") {
  pause();
  setText("dialog-title", title);
  showError(error);
  for (const input of inputs) {
    input.disabled = !(input.name in fields);
    input.value = fields[input.name] ?? "";
  }
  const shown = inputs.filter((input) => !input.disabled);
  dialog.onsubmit = (event) => {
    event.preventDefault();
    cancelReading();
    byId("dialog-status").className = "";
    setText("dialog-status", "Working…");
    const given = shown.map(({ name, value }) => [name, value.trim() && value]);
    submit(Object.fromEntries(given)).then(
      () => dialog.close(),
      (refusal) => messageOf(refusal) && showError(messageOf(refusal)),
    );
  };
  dialog.showModal();
  shown[0].select();
}

dialog.oncancel = byId("dialog-cancel").onclick = () => {
  cancelReading();
  dialog.close();
};
