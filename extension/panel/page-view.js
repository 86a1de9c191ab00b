// The page in view: how to judge it, its verdict and its findings.

import { isPending, loadReport, saveReport } from "../shared/reports.js";
import { highlight } from "../shared/tab.js";
import { byId, counted, draw, element, readable } from "./dom.js";

const RELEVANCE = { high: "Highly relevant", medium: "Partly relevant", low: "Not relevant" };
const PENDING = { waiting: "Waiting for the page to settle…", judging: "Judging…" };

export const requestJudging = (tabId) => chrome.runtime.sendMessage({ type: "judge", tabId });

/** The browser gives a tab's URL and title only while the extension has access to it. */
export function showPage(tab, report) {
  const isSettled = report?.state === "judged" || report?.state === "judging";
  const hadFocus = document.activeElement === byId("judge");
  byId("page-title").textContent = tab.title ?? "";
  byId("judge").hidden = !tab.url || isSettled;
  byId("judge").onclick = () => requestJudging(tab.id);
  byId("hint").hidden = Boolean(tab.url || report);
  if (hadFocus && byId("judge").hidden) byId("page").focus();
  draw(byId("verdict"), report, verdict);

  const findings = report?.findings ?? [];
  byId("found").hidden = !findings.length;
  const row = (finding) =>
    findingRow(finding, () => reveal(tab.id, report, findings.indexOf(finding)));
  draw(byId("findings"), [tab.id, report], () =>
    [...Map.groupBy(findings, (finding) => finding.criterion ?? "Other")].flatMap(
      ([name, group]) => [
        element("h3", { dir: "auto" }, name),
        element("ul", {}, ...group.map(row)),
      ],
    ),
  );
}

function verdict(report) {
  if (!report) return [];
  if (isPending(report)) return [element("p", { className: "busy" }, PENDING[report.state])];
  if (report.state === "removed") return [element("p", {}, "Removed from the goal.")];
  if (report.state !== "judged") {
    const heading = element("strong", {}, "Not judged. ");
    return [element("p", { className: `notice ${report.state}` }, heading, report.message)];
  }
  const { relevance, findings, warnings } = report;
  const shown = findings.filter((finding) => finding.isOnPage).length;
  const explanation = report.isDuplicate ? alreadyRead(report.judgedAt) : report.reasoning;
  return [
    element(
      "p",
      { className: "row" },
      element("strong", { className: `relevance ${relevance}` }, RELEVANCE[relevance] ?? relevance),
      shown > 0 && element("a", { href: "#found" }, `${counted(shown, "quote")} highlighted`),
    ),
    element("p", { dir: "auto" }, explanation),
    element("ul", { className: "notes" }, ...warnings.map((text) => element("li", {}, text))),
  ];
}

function alreadyRead(time) {
  const date = new Date(time);
  const day = date.toLocaleDateString(undefined, { dateStyle: "medium" });
  return `Already read${Number.isNaN(+date) ? "" : ` on ${day}`}. This is what it gave then.`;
}

function findingRow({ text, isOnPage }, revealIt) {
  const words = element("span", { dir: "auto" }, readable(text));
  if (!isOnPage) {
    const note = element("em", { className: "quiet" }, "Not found in the page as it is now");
    return element("li", {}, element("div", { className: "finding absent" }, words, note));
  }

  const button = element("button", { className: "finding", title: "Show in the page" }, words);
  button.addEventListener("click", () => {
    for (const other of byId("findings").querySelectorAll("button")) {
      other.ariaCurrent = String(other === button);
    }
    revealIt();
  });
  return element("li", {}, button);
}

/** The page may have changed since its verdict, so the report learns which quotes remain. */
async function reveal(tabId, report, place) {
  const { documentId, findings } = report;
  const quotes = findings.map((finding) => finding.quote);
  const found = await highlight(tabId, documentId, quotes, place).catch(() => []);
  const latest = await loadReport(tabId);
  if (latest?.state !== "judged" || latest.documentId !== documentId) return;
  if (latest.url !== report.url) return;
  const now = findings.map((finding, at) => ({ ...finding, isOnPage: found[at] ?? false }));
  await saveReport(tabId, { ...latest, findings: now });
}

chrome.commands.getAll().then((commands) => {
  const { shortcut } = commands.find((command) => command.name === "judge-page");
  byId("shortcut").textContent = shortcut;
  byId("or-shortcut").hidden = !shortcut;
});
