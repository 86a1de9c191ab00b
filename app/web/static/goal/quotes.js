/** What one page said: on one criterion, or in all. */

import { badge } from "../lib/controls.js";
import { openLightDialog } from "../lib/dialog.js";
import { h, isolated } from "../lib/dom.js";
import { isLive, outLink, pageName, sourceName } from "../lib/links.js";
import { readerAddress } from "../lib/routes.js";
import { percent } from "../lib/words.js";
import { pageActions } from "../revise/pages.js";
import { claimList, sourceLinks } from "./claims.js";

/**
 * @param {import("../revise/change.js").Desk} desk
 * @param {import("../lib/api.js").Page} page
 * @param {{criterion: string, score?: number, quotes: import("../lib/api.js").Claim[]}} [cell]
 */
export function showQuotes(desk, page, cell) {
  openLightDialog(isolated(cell?.criterion ?? pageName(page)), (close) => {
    const links = (claim) => sourceLinks(desk.slug, claim, "In the page");
    const list = (claims, cellOf) =>
      claimList(desk, claims, { withSubjects: true, cellOf, links, onChanged: close });
    const href = readerAddress(desk.slug, { source_url: page.url });
    if (cell) return onCriterion(page, h("a", { href, dir: "auto" }, pageName(page)), cell, list);
    return [
      pageFacts(page),
      h("p", { dir: "auto" }, page.reasoning),
      h(
        "div.actions",
        {},
        h("a.button.small", { href }, "Read the page"),
        pageActions(desk, page, close),
      ),
      page.claims.length ? list(page.claims) : h("p.lead", {}, "No quote was kept from this page."),
    ];
  });
}

export const pageFacts = ({ url, relevance, by_ocr }) =>
  h(
    "p.source",
    {},
    badge("plain", `${relevance} relevance`),
    by_ocr && badge("caution", "Read by OCR"),
    outLink(url, isLive(url) ? url : sourceName(url)),
  );

function onCriterion(page, link, { score, quotes }, list) {
  const others = page.claims.filter(
    (claim) => !quotes.some((q) => q.quote === claim.quote && q.text === claim.text),
  );
  // A finding that no claim stands behind is in no cell.
  const cellOf = ({ option, criterion }) => (option ? { criterion } : {});
  const mark = score === undefined ? "Not judged" : `Scores ${percent(score)}`;
  return [
    h("p.source", {}, badge(score ? "good" : "plain", mark), link),
    quotes.length ? list(quotes, cellOf) : h("p.lead", {}, whyNoQuote(page, score)),
    others.length > 0 &&
      h(
        "details",
        { open: !quotes.length && score > 0 },
        h("summary", {}, "Other quotes from this page"),
        list(others),
      ),
  ];
}

function whyNoQuote(page, score) {
  if (!page.criteria_relevance.length) return "No scores were stored for this page.";
  if (score === undefined) return "The page has not been judged since this criterion came.";
  if (score === 0) return "The judge found nothing on this criterion here.";
  return "No quote is filed here. Each stands under the criterion that it bears on most.";
}
