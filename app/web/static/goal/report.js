/** Draws a wrap-up, which the server sends as plain data in the goal's language. */

import { badge, card } from "../lib/controls.js";
import { h, isolated } from "../lib/dom.js";
import { isLive, outLink, pageName, sourceName } from "../lib/links.js";
import { readerAddress } from "../lib/routes.js";
import { capitalised } from "../lib/words.js";
import { toneOf } from "./marks.js";

/** @typedef {(string | {number: number, url: string, quote: string})[]} Line */

export function reportCards(slug, { sections, sources, sources_heading }) {
  const keyed = (key, heading, ...body) => {
    const element = card(heading, null, h("div.report", {}, body));
    element.dataset.key = key;
    return element;
  };
  /** @param {Line} line */
  const words = (line) =>
    line.map((piece) =>
      typeof piece === "string"
        ? piece
        : citation(slug, piece.number, { source_url: piece.url, quote: piece.quote }),
    );
  return [
    sections.map(({ key, heading, paragraphs, bullets, columns, rows }) =>
      keyed(
        key,
        heading,
        columns.length > 0 && table(heading, columns, rows, words),
        paragraphs.map((line) => h("p", { dir: "auto" }, words(line))),
        bullets.length > 0 &&
          h(
            "ul",
            {},
            bullets.map((line) => h("li", { dir: "auto" }, words(line))),
          ),
      ),
    ),
    sources.length > 0 &&
      keyed(
        "sources",
        sources_heading,
        h(
          "ol",
          {},
          sources.map((source) => sourceRow(slug, source)),
        ),
      ),
  ];
}

export const citation = (slug, number, passage) =>
  h(
    "a.citation",
    { href: readerAddress(slug, passage), title: passage.quote || null },
    `[${number}]`,
  );

function table(heading, columns, rows, words) {
  const cell = (entry) =>
    h(
      "td",
      { dir: "auto" },
      entry
        ? [entry.label && [badge(toneOf(entry.mark), entry.label), " "], words(entry.words)]
        : "–",
    );
  const row = ({ label, cells }) =>
    h("tr", {}, h("th", { scope: "row", dir: "auto" }, capitalised(label)), cells.map(cell));
  const column = (name) => h("th", { scope: "col", dir: "auto" }, name);
  return h(
    "div.scroller",
    { role: "region", "aria-label": heading, tabindex: 0 },
    h(
      "table.data",
      {},
      h("thead", {}, h("tr", {}, h("td"), columns.map(column))),
      h("tbody", {}, rows.map(row)),
    ),
  );
}

function sourceRow(slug, { url, title, by_ocr }) {
  const name = pageName({ url, title: title === url ? "" : title });
  return h(
    "li",
    {},
    h("a", { href: readerAddress(slug, { source_url: url }), dir: "auto" }, name),
    h(
      "span.hint",
      {},
      " · ",
      isLive(url) ? outLink(url, sourceName(url)) : isolated(sourceName(url)),
      " ",
    ),
    by_ocr && badge("caution", "Read by OCR"),
  );
}
