// Judges pages as they open. A page is judged only once, so it must not be sent half drawn.

import { asPageSeesIt, coveringSite, isSamePage, isWebPage } from "../shared/addresses.js";
import { isAutoOn, loadSkipped } from "../shared/auto-mode.js";
import { mayBePrivate } from "../shared/parameters.js";
import { captureFor, judge } from "./judge.js";
import { startRun } from "./runs.js";
import { Skip, SKIPS } from "./skips.js";

const LOOK_EVERY_MS = 700;
const MOST_LOOKS = 15;
const FEWEST_BYTES = 200;
const SAMPLED_PIECES = 30;
const LEFT_OVER_SHARE = 0.9;

export async function judgeOpenedPage(tab) {
  if (!isWebPage(tab.url) || (await objection(tab.url))) return;
  await startRun(tab, (run) => judge(run, settledPage), { isAuto: true });
}

async function objection(url) {
  if (!(await isAutoOn())) return SKIPS.autoOff;
  return coveringSite(url, await loadSkipped()) && SKIPS.skippedSite;
}

/** Waits for text that is long enough, stands still, and is not left over from the last address. */
async function settledPage(run) {
  if (mayBePrivate(asPageSeesIt(run.url))) throw new Skip(SKIPS.privateAddress);
  const key = `text:${run.tabId}`;
  const { [key]: earlier } = await chrome.storage.session.get(key);
  const isNextView = earlier?.documentId === run.documentId && !isSamePage(earlier.url, run.url);

  for (let look = 1, lastText; ; look++) {
    if (!run.isCurrent) throw new Skip();
    // Asked each time, since the user may object while the page settles.
    const reason = await objection(run.url);
    if (reason) throw new Skip(reason);

    const page = await captureFor(run);
    if (page.status >= 400) throw new Skip(SKIPS.errorPage);
    const texts = page.pieces.filter((piece) => !piece.isMargin).map((piece) => piece.text.trim());
    const text = texts.join(" ");
    const isLeftOver = isNextView && stillShows(earlier.sample, text);
    if (!isLeftOver && new Blob([text]).size >= FEWEST_BYTES) {
      const { url, documentId } = run;
      await chrome.storage.session.set({ [key]: { url, documentId, sample: sampleOf(texts) } });
      if (text === lastText || look === MOST_LOOKS) return page;
    }
    if (look === MOST_LOOKS) throw new Skip(isLeftOver ? SKIPS.unchanged : SKIPS.short);
    lastText = text;
    await new Promise((resolve) => setTimeout(resolve, LOOK_EVERY_MS));
  }
}

export const forgetText = (tabId) => chrome.storage.session.remove(`text:${tabId}`);

function sampleOf(texts) {
  const longest = texts.toSorted((a, b) => b.length - a.length).slice(0, SAMPLED_PIECES);
  return longest.map((text) => ({ start: text.slice(0, 100).toWellFormed(), size: text.length }));
}

/** Not equality, since a spinner or a clock may have changed while the old view is still up. */
function stillShows(sample, text) {
  const total = (pieces) => pieces.reduce((sum, { size }) => sum + size, 0);
  return (
    total(sample.filter(({ start }) => text.includes(start))) >= LEFT_OVER_SHARE * total(sample)
  );
}
