// Everything that the extension does inside a web page.

import { capturePage } from "../page/capture.js";
import { clearQuotes, paintQuotes } from "../page/paint.js";
import { SECRET_PARAMETER } from "./parameters.js";
import { locateQuotes } from "./quotes.js";

async function inject(target, func, ...args) {
  const [frame] = await chrome.scripting.executeScript({
    target,
    func,
    args,
    injectImmediately: true,
  });
  return frame;
}

/** What tells this load of the tab's page from the next. Undefined without access to it. */
export async function documentIdOf(tabId) {
  const frame = await inject({ tabId }, () => null).catch(() => undefined);
  return frame?.documentId;
}

export async function capture(tabId, documentId) {
  const target = { tabId, documentIds: [documentId] };
  const { result } = await inject(target, capturePage, SECRET_PARAMETER);
  if (!result) throw new Error("The page could not be copied.");
  return result;
}

/** Says for each quote whether it was found. It looks afresh, since pages redraw themselves. */
export async function highlight(tabId, documentId, quotes, chosen = -1) {
  const target = { tabId, documentIds: [documentId] };
  const styles = { target, files: ["page/highlight.css"] };
  await chrome.scripting.removeCSS(styles);
  await chrome.scripting.insertCSS(styles);
  const located = locateQuotes(quotes, (await capture(tabId, documentId)).pieces);
  await inject(target, paintQuotes, located, chosen);
  return located.map((spans) => spans.length > 0);
}

export const clearHighlights = (tabId) => inject({ tabId }, clearQuotes).catch(() => {});
