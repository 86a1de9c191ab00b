// Gathers what the panel shows, and shows it again whenever any of it changes.

import { isSamePage } from "../shared/addresses.js";
import { isAutoOn, loadMissed, loadSkipped } from "../shared/auto-mode.js";
import { loadReport } from "../shared/reports.js";
import { showAsk } from "./ask-view.js";
import { showAuto } from "./auto-view.js";
import { follow } from "./connection.js";
import { showConnection } from "./connection-view.js";
import { showGoal } from "./goal-view.js";
import { requestJudging, showPage } from "./page-view.js";
import { showRemoval } from "./removal-view.js";

const { id: windowId } = await chrome.windows.getCurrent();
let connection = { status: "connecting", problems: [] };
let latestRefresh = 0;

async function reportOn(tab, goal) {
  const report = await loadReport(tab.id);
  const isForAnotherGoal = report?.slug && report.slug !== goal?.goal_slug;
  return report && isSamePage(report.url, tab.url) && !isForAnotherGoal ? report : undefined;
}

async function refresh() {
  const turn = ++latestRefresh;
  const [tab] = await chrome.tabs.query({ active: true, windowId });
  if (!tab) return; // the window is closing
  const [report, isOn, skipped, missed] = await Promise.all([
    reportOn(tab, connection.goal),
    isAutoOn(),
    loadSkipped(),
    loadMissed(),
  ]);
  if (turn !== latestRefresh) return;

  showConnection(connection);
  if (connection.goal) showGoal(connection.goal, report?.scores ?? []);
  showPage(tab, report);
  showRemoval(tab, report);
  if (connection.goal) showAsk(connection);
  showAuto({ isOn, skipped, missed }, tab, Boolean(connection.origin));
}

function connect() {
  follow((state) => {
    connection = state;
    refresh();
  });
}

chrome.runtime.onMessage.addListener((message) => {
  if (message.type !== "toolbar-clicked" || message.windowId !== windowId) return;
  // The browser keeps a panel alive while it shows another in its place.
  if (connection.goal && !document.hidden) requestJudging(message.tabId);
  refresh();
});

chrome.storage.onChanged.addListener(({ pairing }) => (pairing ? connect() : refresh()));
chrome.tabs.onActivated.addListener(refresh);
chrome.tabs.onUpdated.addListener((_id, _change, tab) => {
  if (tab.active) refresh();
});
connect();
