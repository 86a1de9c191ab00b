// Takes the page just judged out of the goal, and puts it back.

import { loadPairing } from "../shared/pairing.js";
import { saveReport } from "../shared/reports.js";
import { Server } from "../shared/server.js";
import { clearHighlights, highlight } from "../shared/tab.js";
import { byId } from "./dom.js";

let isWorking = false;

export function showRemoval(tab, report) {
  const isRemoved = report?.state === "removed";
  const [button, problem] = [byId("revise"), byId("revise-error")];
  button.hidden = !(isRemoved || report?.storedUrl);
  button.textContent = isRemoved ? "Undo" : "Remove this page from the goal";
  if (button.hidden) problem.textContent = "";
  button.onclick = async () => {
    if (isWorking) return;
    isWorking = true;
    problem.textContent = "";
    try {
      await (isRemoved ? restore : remove)(new Server(await loadPairing()), tab.id, report);
    } catch ({ message }) {
      problem.textContent = message;
    }
    isWorking = false;
  };
}

/** The report stays, so that judging every page does not read this one again at once. */
async function remove(server, tabId, before) {
  const { url, title, documentId, slug, storedUrl } = before;
  const { revision } = await server.run("remove_page", { goal_slug: slug, url: storedUrl });
  await saveReport(tabId, { url, title, documentId, slug, state: "removed", revision, before });
  await clearHighlights(tabId);
}

async function restore(server, tabId, { slug, revision, before }) {
  await server.run("undo", { goal_slug: slug, revision });
  await saveReport(tabId, before);
  const quotes = before.findings.map((finding) => finding.quote);
  // The page is back in the goal, even if the tab has just gone.
  await highlight(tabId, before.documentId, quotes).catch(() => {});
}
