// What became of each tab's page. It outlives the worker, but is never written to disk.
//
// A report has the page's `url`, `title` and `documentId`, and a `state`:
//   waiting, judging   the worker is at it
//   judged             with `slug`, `relevance`, `scores`, `findings`, `warnings`, `isDuplicate`,
//                      and `storedUrl` if the goal has it under its own address
//   removed            by the person, with the `revision` to undo and the report as it was `before`
//   skipped, failed    with a `message`

const PREFIX = "tab:";

export const isPending = (report) => ["waiting", "judging"].includes(report?.state);

export async function loadReport(tabId) {
  return (await chrome.storage.session.get(PREFIX + tabId))[PREFIX + tabId];
}

export const saveReport = (tabId, report) =>
  chrome.storage.session.set({ [PREFIX + tabId]: report });

export const dropReport = (tabId) => chrome.storage.session.remove(PREFIX + tabId);

/** As pairs of a tab's id and its report. */
export async function allReports() {
  return Object.entries(await chrome.storage.session.get())
    .filter(([key]) => key.startsWith(PREFIX))
    .map(([key, report]) => [Number(key.slice(PREFIX.length)), report]);
}
