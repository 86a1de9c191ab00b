/**
 * Draws a page's stored text, which is plain or Markdown, with stretches of it marked. Each piece
 * knows its offset, so that a selection gives back the stored words. All of it stays text.
 */

import { h } from "./dom.js";

/** @typedef {{start: number, end: number}} Span */

const BLOCK = /^\s*(?:(?<heading>#{1,6})\s+|(?<item>[-*+•])\s+|>\s?)?/;
const RULE = /^[-=|:\s]*$|^```/;
const INLINE_MARKS =
  /\*\*|`|!?\[(?=[^\][]{0,500}\]\([^()\s]*\))|\]\([^()\s]*\)|\\(?=[!-/:-@[-`{-~])|(?<=^|\s)\*(?=[^\s*])|(?<=[^\s*])\*(?=$|[\s.,])/g;

/**
 * Where `text` has these words, spacing and signs aside.
 * @param {number} [from] The server counts characters, so its offset is never past ours.
 * @returns {?Span}
 */
export function locate(quote, text, from = 0) {
  const words = quote.match(/[\p{L}\p{M}\p{N}]+/gu);
  const start = [text.indexOf(quote, from), text.indexOf(quote)].find((place) => place >= 0);
  if (quote && start !== undefined) return { start, end: start + quote.length };
  const found = words && new RegExp(words.join("[^\\p{L}\\p{M}\\p{N}]*"), "iu").exec(text);
  return found && { start: found.index, end: found.index + found[0].length };
}

/**
 * @param {Span} part The part of `text` to draw.
 * @param {Span[]} marks
 * @param {?Span} chosen
 */
export function drawText(text, part, marks, chosen) {
  const spans = chosen ? [...marks, chosen] : marks;

  function piece(start, end, near) {
    const holds = (span) => span && span.start <= start && end <= span.end;
    const attributes = { "data-at": start, "aria-current": holds(chosen) && "true" };
    return h(near.some(holds) ? "mark" : "span", attributes, text.slice(start, end));
  }

  function inline(start, words) {
    const hidden = Array.from(words.matchAll(INLINE_MARKS), (mark) => ({
      start: start + mark.index,
      end: start + mark.index + mark[0].length,
    }));
    const end = start + words.length;
    const near = spans.filter((span) => span.start < end && start < span.end);
    const inner = [...near, ...hidden]
      .flatMap((span) => [span.start, span.end])
      .filter((at) => start < at && at < end);
    const cuts = [...new Set([start, ...inner, end])].sort((a, b) => a - b);
    const isHidden = (at) => hidden.some((span) => span.start <= at && at < span.end);
    return cuts.slice(0, -1).map((at, place) => !isHidden(at) && piece(at, cuts[place + 1], near));
  }

  function row({ start, line }) {
    const inner = line.replace(/\|\s*$/, "");
    const cells = Array.from(inner.matchAll(/\|((?:\\.|[^|])*)/g));
    return h(
      "tr",
      {},
      cells.map((cell) => h("td", { dir: "auto" }, inline(start + cell.index + 1, cell[1]))),
    );
  }

  function block({ start, line, rows, followsGap }) {
    if (rows)
      return h("div.scroller", { tabindex: 0 }, h("table", {}, h("tbody", {}, rows.map(row))));
    const { 0: opening, groups } = BLOCK.exec(line);
    const tag = groups.heading ? "h3" : groups.item ? "p.item" : "p";
    const words = inline(start + opening.length, line.slice(opening.length));
    return h(tag, { dir: "auto", "data-apart": followsGap }, words);
  }

  return blocksOf(text, part).map(block);
}

/** The lines that say something, with a table's gathered as its `rows`. */
function blocksOf(text, part) {
  const blocks = [];
  let [start, followsGap] = [part.start, false];
  for (const line of text.slice(part.start, part.end).split("\n")) {
    const here = { start, line, followsGap };
    if (!RULE.test(line)) {
      if (!line.startsWith("|")) blocks.push(here);
      else if (blocks.at(-1)?.rows && !followsGap) blocks.at(-1).rows.push(here);
      else blocks.push({ rows: [here] });
    }
    [start, followsGap] = [start + line.length + 1, !line.trim()];
  }
  return blocks;
}

/** The stored words that are selected in `area`, which `drawText` has filled. */
export function selectedWords(text, area) {
  const selection = getSelection();
  if (selection.isCollapsed) return "";
  const range = selection.getRangeAt(0);
  const pieces = [...area.querySelectorAll("[data-at]")].filter((piece) =>
    range.intersectsNode(piece),
  );
  if (!pieces.length) return "";
  const [first, last] = [pieces[0], pieces.at(-1)];
  const from = range.startContainer === first.firstChild ? range.startOffset : 0;
  const to = range.endContainer === last.firstChild ? range.endOffset : last.textContent.length;
  return text.slice(Number(first.dataset.at) + from, Number(last.dataset.at) + to).trim();
}
