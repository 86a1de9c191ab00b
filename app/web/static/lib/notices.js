/** Messages that belong to no one place on the page. */

import { h } from "./dom.js";
import { icon } from "./icons.js";

const TOAST_MS = 5000;
const OFFER_MS = 15000;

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
  tray.append(notice);
}

function dismiss({ currentTarget }) {
  currentTarget.closest(".notice").remove();
  (tray.querySelector("button") ?? document.querySelector("main"))?.focus({ preventScroll: true });
}

/** For a warning that comes again with every refresh. */
export function warnOnce(message) {
  if (!seen.has(message)) warn(message);
  seen.add(message);
}

export const reportFailure = (error) => warn(error.message, "That did not work");

/** @param {() => Promise<unknown>} [undo] Offered beside the message. */
export function toast(message, undo) {
  function onclick(event) {
    dismiss(event);
    undo().catch(reportFailure);
  }
  function fade() {
    if (notice.matches(":hover, :focus-within")) setTimeout(fade, TOAST_MS);
    else notice.remove();
  }
  const offer = undo && h("button.small", { onclick }, "Undo");
  const notice = h("div.notice.toast", {}, icon("check"), h("p", {}, message), offer);
  tray.querySelector(".toast")?.remove();
  tray.append(notice);
  setTimeout(fade, undo ? OFFER_MS : TOAST_MS);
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
