/** A row of a list: a title, a detail under it, and controls at its end. */

import { h } from "../lib/dom.js";

export const suggestion = (key, title, detail, ...controls) =>
  h("li.suggestion", { "data-key": key }, h("div", {}, title, h("p.hint", {}, detail)), controls);

export const rowButton = (verb, object, onclick) =>
  h("button.small", { "aria-label": `${verb} ${object}`, onclick }, verb);
