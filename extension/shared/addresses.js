// What the extension needs to know about URLs and sites.

const LOOPBACK_NAMES = ["127.0.0.1", "localhost"];

export const isWebPage = (url) => /^https?:\/\//.test(url ?? "");

export const isLoopback = (url) =>
  url.protocol === "http:" && LOOPBACK_NAMES.includes(url.hostname);

/** The server answers under either name, and its address bar may hold the token. */
export function isServerPage(url, pairing) {
  const address = new URL(url);
  if (!isLoopback(address)) return false;
  return address.hash.startsWith("#token=") || address.port === new URL(pairing.origin).port;
}

/** A tab's URL may have `user:password@` and a link to text, both of which the page's lacks. */
export const asPageSeesIt = (url) =>
  url.replace(/^(\w+:\/\/)[^/?#]*@/, "$1").replace(/#:~:.*|(?<=#.*):~:.*/, "");

/** An anchor such as #top stays on the page, whereas #/a, #!a and #page=2 lead to another. */
export function isSamePage(one, other) {
  const withoutAnchor = (url) => url && asPageSeesIt(url).replace(/#(?![/!])[^=]*$/, "");
  return withoutAnchor(one) === withoutAnchor(other);
}

const hostOf = (url) => url.hostname.replace(/\.$/, "");

/** The domain in a URL, a host name or a pattern such as *.example.org, or null if it has none. */
export function siteOf(text) {
  const bare = text.replace(/^([a-z*]+:\/\/)?(\*?\.)?/i, "");
  const url = URL.parse(`http://${bare}`);
  const site = url && hostOf(url).replace(/^www\.(?=.+\.)/, "");
  if (!site || !/^([\w-]+(\.[\w-]+)*|\[[\da-f:]+\])$/.test(site)) return null;
  // A bare word such as "mybank" would skip nothing, while its owner felt safe.
  return site.includes(".") || site === "localhost" || bare !== text ? site : null;
}

/** The entry of `sites` that covers this URL, if any. */
export function coveringSite(url, sites) {
  const host = hostOf(new URL(url));
  return sites.find((site) => host === site || host.endsWith(`.${site}`));
}
