/** Messages that belong to no one place on the page. */

import { h } from "./dom.js";
import { icon } from "./icons.js";

const TOAST_MS = 5000;

const tray = document.getElementById("notices");
const seen = new Set();

/** Stays until it is dismissed. */
export function warn(message, label = "Warning") {
  if ([...tray.children].some((notice) => notice.dataset.message === message)) return;
  const notice = h(
    "div.notice.warning",
    { "data-message": message },
    h("div", {}, h("strong", {}, label), h("p", { dir: "auto" }, message)),
    h("button.quiet.square", { "aria-label": "Dismiss", onclick: dismiss }, icon("close")),
  );
  function dismiss() {
    notice.remove();
    (tray.querySelector("button") ?? document.querySelector("main"))?.focus({
      preventScroll: true,
    });
  }
  tray.append(notice);
}

/** For a warning that comes again with every refresh. */
export function warnOnce(message) {
  if (!seen.has(message)) warn(message);
  seen.add(message);
}

export const reportFailure = (error) => warn(error.message, "That did not work");

export function toast(message) {
  tray.querySelector(".toast")?.remove();
  const notice = tray.appendChild(h("p.notice.toast", {}, icon("check"), message));
  setTimeout(() => notice.remove(), TOAST_MS);
}

/** Tells a screen reader of a change that others can see. */
export function announce(message) {
  document.getElementById("announcer").textContent = message;
}

export function clearNotices() {
  tray.replaceChildren();
  announce("");
  seen.clear();
}
