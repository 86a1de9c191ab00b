/** What one page said: on one criterion, or in all. */

import { badge } from "../lib/controls.js";
import { openDialog } from "../lib/dialog.js";
import { h, isolated } from "../lib/dom.js";
import { addressOfQuote, isLive, outLink, pageName, sourceName } from "../lib/links.js";
import { percent } from "../lib/words.js";

/**
 * @param {import("../lib/api.js").Page} page
 * @param {{criterion: string, score?: number, quotes: import("../lib/api.js").Finding[]}} [cell]
 */
export function showQuotes(page, cell) {
  const title = pageName(page);
  const dialog = cell
    ? openDialog(isolated(cell.criterion), () => onCriterion(page, title, cell))
    : openDialog(isolated(title), () => onPage(page));
  // Nothing is typed here, so a click outside may close it.
  dialog.setAttribute("closedby", "any");
}

function onPage(page) {
  const where = isLive(page.url) ? page.url : sourceName(page.url);
  return [
    h("p.source", {}, badge("plain", `${page.relevance} relevance`), outLink(page.url, where)),
    h("p", { dir: "auto" }, page.reasoning),
    page.findings.length
      ? quoteList(page, page.findings, { withCriteria: true })
      : h("p.lead", {}, "No quote was kept from this page."),
  ];
}

function onCriterion(page, title, { score, quotes }) {
  const others = page.findings.filter((finding) => !quotes.includes(finding));
  const mark = score === undefined ? "Not judged" : `Scores ${percent(score)}`;
  return [
    h("p.source", {}, badge(score ? "good" : "plain", mark), outLink(page.url, title)),
    quotes.length ? quoteList(page, quotes) : h("p.lead", {}, whyNoQuote(page, score)),
    others.length > 0 &&
      h(
        "details",
        { open: !quotes.length && score > 0 },
        h("summary", {}, `Other quotes from this page (${others.length})`),
        quoteList(page, others, { withCriteria: true }),
      ),
  ];
}

function whyNoQuote(page, score) {
  if (!page.criteria_relevance.length) return "No scores were stored for this page.";
  if (score === undefined) return "This criterion was not on the checklist when the page was read.";
  if (score === 0) return "The judge found nothing on this criterion here.";
  return "No quote is filed here. Each stands under the one criterion that it bears on most.";
}

function quoteList({ url }, findings, { withCriteria = false } = {}) {
  const item = ({ type, text, quote, criterion }) =>
    h(
      "li",
      {},
      !quote?.includes(text) && h("p", { dir: "auto" }, text),
      quote && h("blockquote", { dir: "auto" }, quote),
      h(
        "p.source",
        {},
        isolated(type),
        withCriteria && criterion && isolated(criterion),
        quote && isLive(url) && outLink(addressOfQuote(url, quote), "Show in the page"),
      ),
    );
  return h("ul.quotes", {}, findings.map(item));
}
