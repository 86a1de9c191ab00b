// Takes one tab's page to the server, and brings back its verdict.

import { asPageSeesIt, isSamePage, isServerPage, isWebPage } from "../shared/addresses.js";
import { loadPairing } from "../shared/pairing.js";
import { withoutSecrets } from "../shared/parameters.js";
import { Server, ServerError } from "../shared/server.js";
import { capture, highlight } from "../shared/tab.js";
import { Skip, SKIPS, skipFor } from "./skips.js";

const LONGEST_WAIT_MS = 280_000; // the browser ends a worker's task after five minutes
const LONGEST_PLACEHOLDER_BYTES = 40;

/** A stored "Loading…" would make the real page a duplicate. A bare login is the server's to name. */
function isPlaceholder({ pieces, html }) {
  const { size } = new Blob(pieces.map((piece) => piece.text.trim()));
  return size <= LONGEST_PLACEHOLDER_BYTES && !/<input[^>]* type="password"/.test(html);
}

export async function captureFor(run) {
  const page = await capture(run.tabId, run.documentId);
  if (!isSamePage(page.url, run.url)) throw new Skip("The page moved on before it was read.");
  if (page.contentType === "application/pdf") throw new Skip(SKIPS.pdf);
  return page;
}

/** `obtainPage` is called only once the page is known to be one that may be judged. */
export async function judge(run, obtainPage = captureFor) {
  const pairing = await loadPairing();
  const server = new Server(pairing, AbortSignal.timeout(LONGEST_WAIT_MS));
  if (run.url?.startsWith("file:")) throw new Skip(SKIPS.file);
  if (!isWebPage(run.url) || !run.documentId) throw new Skip(SKIPS.browserPage);
  if (isServerPage(run.url, pairing)) throw new Skip(SKIPS.serverPage);

  const page = await obtainPage(run);
  if (isPlaceholder(page)) throw new Skip(SKIPS.empty);
  await run.report({ state: "judging" });
  const { slug } = await server.activeGoal();
  if (!slug) throw new ServerError("no_goal", "No goal was active.");

  const url = withoutSecrets(asPageSeesIt(run.url));
  const reply = await server.judgePage(slug, url, page.html);
  if (reply.skipped && reply.reason !== "duplicate") throw skipFor(reply);
  const verdict = verdictOf(reply, await server.storedPage(slug, url));
  return { slug, ...verdict, findings: await highlighted(run, verdict.findings) };
}

/** A duplicate has only what was stored, and only that names each finding's criterion. */
function verdictOf(reply, stored) {
  const storedFindings = stored?.findings ?? [];
  const criterionOf = (quote) => storedFindings.find((one) => one.quote === quote)?.criterion;
  return {
    isDuplicate: reply.reason === "duplicate",
    storedUrl: stored?.url,
    judgedAt: reply.previous_evaluated_at,
    relevance: reply.relevance ?? reply.previous_relevance,
    reasoning: reply.reasoning,
    scores: reply.criteria_relevance ?? stored?.criteria_relevance ?? [],
    findings:
      reply.findings?.map((one) => ({ ...one, criterion: criterionOf(one.quote) })) ??
      storedFindings,
    warnings: reply.warnings ?? [],
  };
}

async function highlighted(run, findings) {
  if (!run.isCurrent) return findings;
  const quotes = findings.map((finding) => finding.quote);
  // The verdict stands, even if the tab has just gone.
  const found = await highlight(run.tabId, run.documentId, quotes).catch(() => []);
  return findings.map((finding, place) => ({ ...finding, isOnPage: found[place] ?? false }));
}
