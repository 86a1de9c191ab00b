/** Links to pages that were read. Their addresses are other people's, so only http(s) is live. */

import { h } from "./dom.js";

const WORDS_AT_EACH_END = 5;
const MARKDOWN_MARKS = /\]\([^()\s]*\)|[*`[]/g;

export function isLive(url) {
  return /^https?:\/\//i.test(url) && URL.canParse(url);
}

/** A link in a new tab, or plain text if the address is not of the web. */
export function outLink(url, ...label) {
  if (!isLive(url)) return h("span", { dir: "auto" }, label);
  return h("a", { href: url, target: "_blank", rel: "noopener noreferrer", dir: "auto" }, label);
}

/** With a text fragment. A long quote gives only its ends, which small differences seldom break. */
export function addressOfQuote(url, quote) {
  const ends = endsOf(quote.replace(MARKDOWN_MARKS, "").replace(/…+$/, ""));
  if (!ends.length) return url;
  const directive = ends.map((end) => encodeURIComponent(end.join(" ")).replaceAll("-", "%2D"));
  const [page] = url.split(":~:");
  return `${page}${page.includes("#") ? "" : "#"}:~:text=${directive.join(",")}`;
}

/** The words that open and close a quote, or all of a short one. Only a range spans a row's cells. */
function endsOf(quote) {
  const wordsOf = (text) => text.match(/\S+/g);
  const cells = quote.split("\n").at(-1).split(/[\t|]/).map(wordsOf).filter(Boolean);
  if (cells.length > 1) return [cells[0], cells.at(-1)];
  const words = wordsOf(quote);
  if (!words) return [];
  if (words.length <= 2 * WORDS_AT_EACH_END) return [words];
  return [words.slice(0, WORDS_AT_EACH_END), words.slice(-WORDS_AT_EACH_END)];
}

/** A page's host, or its file's name. */
export function sourceName(url) {
  if (isLive(url)) return new URL(url).hostname.replace(/^www\./, "");
  return /^(file|upload):/.test(url) ? decoded(url.split("/").at(-1)) : url;
}

/** Without a title, only the path tells two pages of one site apart. */
export function pageName({ title, url }) {
  if (title || !isLive(url)) return title || sourceName(url);
  const { pathname, search } = new URL(url);
  return sourceName(url) + decoded(pathname + search).replace(/\/$/, "");
}

export function decoded(component) {
  try {
    return decodeURIComponent(component);
  } catch {
    return component;
  }
}
