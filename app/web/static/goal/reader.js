/** A page as it was stored, with its quotes marked. Citations and search hits open here. */

import { ask, isFinished, privatePath } from "../lib/api.js";
import { card } from "../lib/controls.js";
import { h, isolated, patch } from "../lib/dom.js";
import { addressOfQuote, isLive, outLink, pageName } from "../lib/links.js";
import { toast } from "../lib/notices.js";
import { empty, loading, remoteRegion } from "../lib/states.js";
import { drawText, locate, selectedWords } from "../lib/stored-text.js";
import { pageActions } from "../revise/pages.js";
import { pinQuote } from "../revise/pin.js";
import { claimList } from "./claims.js";
import { pageFacts } from "./quotes.js";

/** So much is drawn on each side of the place in view, since a page may be a whole book. */
const REACH = 40_000;

document.addEventListener("selectionchange", () =>
  document.documentElement.toggleAttribute("data-selecting", !getSelection().isCollapsed),
);

/** @returns {import("./view.js").Tab} */
export function readerTab(desk) {
  let address, url, page;
  /** @type {{quote: string, start?: number}} */
  let wanted;
  let [before, after, mustScroll, mustPin] = [REACH, REACH, false, false];
  const { element, refresh, reload } = remoteRegion("the page", load, draw, () => {
    scrollToChosen();
    if (mustPin && page?.text && !isFinished(desk.goal)) pin();
    mustPin = false;
  });

  async function load() {
    return (await ask(`${privatePath(desk.slug)}/page?${new URLSearchParams({ url })}`)).page;
  }

  function scrollToChosen() {
    const chosen = element.querySelector("mark[aria-current]");
    if (mustScroll) (chosen ?? element).scrollIntoView({ block: chosen ? "center" : "start" });
    mustScroll = false;
  }

  function goTo(passage) {
    [wanted, before, after, mustScroll] = [passage, REACH, REACH, true];
  }

  /** A handler that draws the page again after `work`. */
  const redrawing = (work) => () => {
    work();
    patch(element, draw(page));
    scrollToChosen();
  };

  function pin() {
    const quote = selectedWords(page.text, element) || wanted.quote;
    if (quote) pinQuote(desk, { source_url: page.url, quote });
    else toast("Select some of the page’s words first.");
  }

  function draw(latest) {
    page = latest;
    if (!page) {
      const advice = [
        "It was removed, or never read. ",
        isLive(url) && outLink(url, "Open it on the web"),
      ];
      return h("div.card", {}, empty("This page is not in the goal", advice));
    }
    const links = (claim) => [
      claim.quote &&
        page.text &&
        h("button.link", { onclick: redrawing(() => goTo(claim)) }, "Show"),
      isLive(page.url) && outLink(addressOfQuote(page.url, claim.quote), "On the web"),
    ];
    const pinner =
      page.text &&
      !isFinished(desk.goal) &&
      h("button.pinner.primary", { onclick: pin }, "Pin the selection");
    const quotes = page.claims.length
      ? claimList(
          desk,
          page.claims.toSorted((a, b) => (a.start ?? 0) - (b.start ?? 0)),
          { withSubjects: true, links },
        )
      : h("p.lead", {}, "No quote was kept from this page.");
    return h(
      "div.reader",
      {},
      h(
        "article.card",
        {},
        h("h2", {}, isolated(pageName(page))),
        pageFacts(page),
        page.by_ocr &&
          h("p.caution-note", {}, "Recognised in a scan or picture: check its figures."),
        h("div.actions", {}, pageActions(desk, page)),
        page.text ? stored(page) : empty("No text was stored", "Another program read this page."),
        pinner,
      ),
      card("Quotes", null, quotes),
    );
  }

  function stored({ text, claims }) {
    const chosen = locate(wanted.quote, text, wanted.start);
    const marks = claims.map(({ quote, start }) => locate(quote, text, start)).filter(Boolean);
    const middle = chosen?.start ?? 0;
    const part = { start: Math.max(0, middle - before), end: middle + after };
    const more = (label, widen) =>
      h("button.small", { "data-key": label, onclick: redrawing(widen) }, label);
    return [
      wanted.quote &&
        !chosen &&
        h("p.caution-note", {}, "The stored text does not have the cited words."),
      part.start > 0 && more("Show earlier text", () => (before += 2 * REACH)),
      h("div.stored-text", {}, drawText(text, part, marks, chosen)),
      part.end < text.length && more("Show more", () => (after += 2 * REACH)),
    ];
  }

  function show(_goal, query) {
    if (address === String(query)) return refresh();
    [address, url] = [String(query), query.get("url") ?? ""];
    goTo({ quote: query.get("quote") ?? "", start: Number(query.get("start")) || 0 });
    mustPin = query.has("pin"); // the side panel pins through here
    patch(element, loading());
    return reload();
  }

  return { element, show, arrive: () => (address = undefined) };
}
