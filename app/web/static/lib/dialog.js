/** Modal dialogs. They stand outside the views, so that no update touches them. */

import { focusRegion, h } from "./dom.js";
import { icon } from "./icons.js";

/**
 * @param {import("./dom.js").Child} title
 * @param {(close: () => void) => import("./dom.js").Child} content
 */
export function openDialog(title, content) {
  const opener = document.activeElement;
  const region = opener.closest(".region");
  const close = () => dialog.close();

  function onclose() {
    dialog.remove();
    // The browser gives the focus back to the opener, unless an update has removed it since.
    if (opener.isConnected) return;
    focusRegion(region?.isConnected ? region : document.querySelector("main"));
  }

  const dialog = h(
    "dialog",
    { "aria-labelledby": "dialog-title", onclose },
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
