/** Lists what pages say, wherever it is shown, with the means to overrule it. */

import { isFinished } from "../lib/api.js";
import { action, switcher, yours } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { addressOfQuote, isLive, outLink, pageName, sourceName } from "../lib/links.js";
import { readerAddress } from "../lib/routes.js";
import { correct } from "../revise/change.js";
import { STANCES, markBadge, toneOf } from "./marks.js";

/**
 * @param {import("../revise/change.js").Desk} desk
 * @param {import("../lib/api.js").Claim[]} claims
 * @param {object} [options]
 * @param {boolean} [options.withSubjects] Say which option and criteria each is about.
 * @param {(claim: object) => object} [options.cellOf] The cell in which each is shown, if any.
 * @param {boolean} [options.withStances] False where a stance would settle nothing.
 * @param {() => void} [options.onChanged]
 * @param {(claim: object) => import("../lib/dom.js").Child} [options.links] In place of the usual.
 */
export function claimList(desk, claims, options) {
  const { withSubjects, withStances = true, onChanged, links, cellOf } = options;
  // The same words may fill several cells, as a table's row does. A stance is for one of them.
  const item = ([claim_id, same]) => {
    const claim = same.find(({ stance }) => stance) ?? same[0];
    const subjects = same.flatMap((each) => [each.option, each.criterion, each.constraint]);
    const criteria = new Set(same.map(({ criterion }) => criterion).filter(Boolean));
    const say = (correction, done) =>
      correct(desk, { claim: claim_id, ...cellOf?.(claim), ...correction }, done).then(onChanged);
    return h(
      "li",
      { "data-key": claim_id, "data-tone": toneOf(claim.stance) },
      wording(claim) && h("p", { dir: "auto" }, claim.text),
      claim.shown && h("blockquote", { dir: "auto" }, claim.shown),
      withSubjects &&
        h("p.hint", { dir: "auto" }, [...new Set(subjects)].filter(Boolean).join(" · ")),
      withStances &&
        claim.is_edge &&
        h(
          "p.hint",
          {},
          `Its figure is the ${claim.stance === "for" ? "better" : "worse"} one among the options.`,
        ),
      h(
        "div.source",
        {},
        isFinished(desk.goal)
          ? claim.stance && markBadge(claim.stance)
          : controls(claim, say, withStances && criteria.size < 2),
        same.some(({ by_person }) => by_person) && yours(),
        links ? links(claim) : sourceLinks(desk.slug, claim),
      ),
    );
  };
  // Words that are filed under an option need not be listed again as a mere finding.
  const wordsOf = ({ source_url, quote }) => `${source_url} ${quote}`;
  const filed = new Set(claims.filter(({ option, quote }) => option && quote).map(wordsOf));
  const listed = claims.filter((claim) => claim.option || !filed.has(wordsOf(claim)));
  return h("ul.quotes", {}, [...Map.groupBy(listed, ({ claim_id }) => claim_id)].map(item));
}

function controls({ option, stance }, say, withStances) {
  const restate = (chosen) => say({ stance: chosen }, `It now counts as ${chosen}.`);
  const strike = action(() => say({ strike: true }, "Quote struck."));
  return [
    withStances && option && switcher("Stance", STANCES, stance ?? "neutral", restate),
    h("button.link.danger", { onclick: strike }, "Strike"),
  ];
}

/** The judge's wording, unless it only repeats the quote: a PDF's differs by its line breaks. */
function wording({ text, quote, shown }) {
  const letters = (words) => (words ?? "").replace(/[^\p{L}\p{N}]/gu, "").toLowerCase();
  return [quote, shown].some((words) => letters(words).includes(letters(text))) ? null : text;
}

/** To the stored text, which every page has, and to the web if the page came from there. */
export function sourceLinks(slug, { source_url: url, quote, start, title }, label) {
  if (!url) return null;
  const href = readerAddress(slug, { source_url: url, quote, start });
  const name = label ?? pageName({ title, url });
  return [
    h("a.clamped.stored", { href, dir: "auto", title: sourceName(url) }, name),
    isLive(url) && outLink(addressOfQuote(url, quote ?? ""), "On the web"),
  ];
}
