/** The address says what is shown, so that reloading and Back work. */

import { decoded } from "./links.js";

/** @typedef {{view: string, slug: string, tab: string, query: URLSearchParams}} Route */

/** @returns {Route} */
export function currentRoute() {
  const [, path, query] = /^#?\/?([^?]*)\??(.*)$/.exec(location.hash);
  const [view, slug = "", tab = ""] = path.split("/").map(decoded);
  return { view, slug, tab, query: new URLSearchParams(query) };
}

export const NEW_GOAL = "#/new";

export const SETTINGS = "#/settings";

export const goalAddress = (slug, tab) =>
  `#/goals/${encodeURIComponent(slug)}${tab ? `/${tab}` : ""}`;

/** The stored text of a page, at `quote` if there is one. `start` tells its repeats apart. */
export function readerAddress(slug, { source_url: url, quote, start }) {
  const place = Object.entries({ url, quote, start }).filter(([, value]) => value);
  return `${goalAddress(slug, "page")}?${new URLSearchParams(place)}`;
}

export const researchAddress = (slug, search) =>
  `${goalAddress(slug, "research")}?${new URLSearchParams({ search })}`;

export const searchAddress = (query) => `#/search${query ? `?${new URLSearchParams(query)}` : ""}`;

export function setTitle(subject) {
  document.title = `${subject} · goalgraph`;
}
