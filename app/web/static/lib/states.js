/** Loading, empty and failed: what a region shows in place of its content. */

import { h, patch } from "./dom.js";
import { newestOnly } from "./timing.js";

export const spinner = () => h("span.spinner", { "aria-hidden": "true" });

export const loading = (words = "Loading…") =>
  h("p.loading.state", { role: "status" }, spinner(), words);

export const empty = (title, ...advice) =>
  h("div.empty.state", {}, h("strong", {}, title), h("p", {}, advice));

export const failed = (title, error, retry) =>
  h(
    "div.failed.state",
    { role: "alert" },
    h("strong", {}, title),
    h("p", { dir: "auto" }, error.message),
    h("button", { onclick: () => retry() }, "Try again"),
  );

/**
 * A region that loads what it shows. While the server is down, it keeps what it has.
 * @template T
 * @param {string} subject As in "Could not load the pages".
 * @param {() => Promise<T>} load
 * @param {(value: T) => import("./dom.js").Child} draw
 * @param {() => void} [onDrawn]
 */
export function remoteRegion(subject, load, draw, onDrawn) {
  const element = h("div.region", {}, loading());
  let hasContent = false;
  const refresh = newestOnly(
    load,
    (value) => {
      hasContent = true;
      patch(element, draw(value));
      onDrawn?.();
    },
    (error) => {
      if (hasContent && error.code === "unreachable") return;
      hasContent = false;
      patch(element, failed(`Could not load ${subject}`, error, refresh));
    },
  );
  /** For another question, to which the last answer would be the wrong one to keep. */
  function reload() {
    hasContent = false;
    return refresh();
  }
  return { element, refresh, reload };
}
