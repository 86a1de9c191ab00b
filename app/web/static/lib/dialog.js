/** Modal dialogs. They stand outside the views, so that no update touches them. */

import { focusRegion, h } from "./dom.js";
import { icon } from "./icons.js";

let dialogCount = 0;

/**
 * @param {import("./dom.js").Child} title
 * @param {(close: () => void) => import("./dom.js").Child} content
 */
export function openDialog(title, content) {
  const opener = document.activeElement;
  const region = opener.closest(".region");
  const id = `dialog-${++dialogCount}`;
  const close = () => dialog.close();

  function onclose() {
    dialog.remove();
    // The browser gives the focus back to the opener, unless an update has removed it since.
    if (opener.isConnected) return;
    focusRegion(region?.isConnected ? region : document.querySelector("main"));
  }

  const dialog = h(
    "dialog",
    { "aria-labelledby": id, onclose },
    h(
      "header",
      {},
      h("h2", { id }, title),
      h("button.quiet.square", { "aria-label": "Close", onclick: close }, icon("close")),
    ),
    content(close),
  );
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/** For a dialog in which nothing is typed, so that a click outside may close it. */
export function openLightDialog(title, content) {
  openDialog(title, content).setAttribute("closedby", "any");
}

export const cancelButton = (close) => h("button", { type: "button", onclick: close }, "Cancel");
