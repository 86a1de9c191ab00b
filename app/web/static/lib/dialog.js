/** Modal dialogs. They stand outside the views, so that no update touches them. */

import { h } from "./dom.js";
import { icon } from "./icons.js";

/**
 * @param {import("./dom.js").Child} title
 * @param {(close: () => void) => import("./dom.js").Child} content
 */
export function openDialog(title, content) {
  const close = () => dialog.close();
  const dialog = h(
    "dialog",
    { "aria-labelledby": "dialog-title", onclose: () => dialog.remove() },
    h(
      "header",
      {},
      h("h2", { id: "dialog-title" }, title),
      h("button.quiet.square", { "aria-label": "Close", onclick: close }, icon("close")),
    ),
    content(close),
  );
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

export const cancelButton = (close) => h("button", { type: "button", onclick: close }, "Cancel");
