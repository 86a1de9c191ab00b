/** Draws the sections of a report, which the server sends as a tree of plain data. */

import { badge, card } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { outLink } from "../lib/links.js";

/**
 * @typedef {string | {tag: string, href?: string, children: TreeNode[]}} TreeNode
 * @typedef {{heading: string, children: TreeNode[]}} Section
 */

const TAGS = new Set(["p", "ul", "ol", "li", "strong", "em", "thead", "tbody", "tr", "td"]);
const STATUS = /^(met|broken|unknown)\b/;
const TONES = { met: "good", broken: "bad", unknown: "plain" };
const LONG_CELL = 40;

const lengthOf = (node) =>
  typeof node === "string" ? node.length : node.children.reduce((sum, c) => sum + lengthOf(c), 0);

/** @param {Section[]} sections */
export function reportCards(sections) {
  return sections.map(({ heading, children }) => {
    const element = card(
      heading,
      null,
      h(
        "div.report",
        {},
        children.map((node) => draw(node, heading)),
      ),
    );
    element.dataset.key = heading;
    return element;
  });
}

/** @param {TreeNode} node */
function draw(node, heading) {
  if (typeof node === "string") return node;
  const { tag, href } = node;
  const children = node.children.map((child) => draw(child, heading));
  if (tag === "a") return outLink(href, children);
  if (tag === "th") return h("th", { scope: "col", dir: "auto" }, children);
  if (tag === "table") {
    const scroller = { role: "region", "aria-label": heading, tabindex: 0 };
    return h("div.scroller", scroller, h("table.data", {}, children));
  }
  const [first, ...rest] = children;
  const status = tag === "td" && heading === "Constraints" && STATUS.exec(first)?.[0];
  if (status) return h("td", {}, badge(TONES[status], status), first.slice(status.length), rest);
  if (tag === "td" && lengthOf(node) > LONG_CELL) return h("td.prose", { dir: "auto" }, children);
  const holdsText = ["p", "li", "td", "strong"].includes(tag);
  return h(TAGS.has(tag) ? tag : "span", { dir: holdsText && "auto" }, children);
}
