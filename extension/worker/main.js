// Routes the browser's events. The worker may be stopped between any two of them.

import { turnAutoOffIfRevoked } from "../shared/auto-mode.js";
import { hideFromPages } from "../shared/pairing.js";
import { forgetText, judgeOpenedPage } from "./auto.js";
import { showBadge } from "./badge.js";
import { judge } from "./judge.js";
import { forgetIfMovedOn, startRun } from "./runs.js";

const judgeNow = (tab) => startRun(tab, judge, { isAuto: false });

// Firefox calls it a sidebar.
const openPanel = (windowId) =>
  chrome.sidePanel ? chrome.sidePanel.open({ windowId }) : chrome.sidebarAction.open();

// The toolbar button and the shortcut grant access to the tab, which no click in the panel does.
chrome.action.onClicked.addListener(({ windowId, id }) => {
  // Only a panel that is already open hears this, so the click that opens one sends no page.
  chrome.runtime.sendMessage({ type: "toolbar-clicked", windowId, tabId: id }).catch(() => {});
  openPanel(windowId);
});

chrome.commands.onCommand.addListener((_, tab) => {
  if (!tab) return;
  openPanel(tab.windowId);
  judgeNow(tab);
});

chrome.runtime.onMessage.addListener((message, sender) => {
  if (message.type === "judge" && sender.origin === location.origin) {
    chrome.tabs.get(message.tabId).then(judgeNow);
  }
});

// A single-page application's navigation comes this way too.
chrome.tabs.onUpdated.addListener(async (tabId, change, tab) => {
  if (!change.status && !change.url) return;
  await forgetIfMovedOn(tabId);
  if (tab.status === "complete") await judgeOpenedPage(tab);
});

chrome.tabs.onRemoved.addListener((tabId) => {
  forgetIfMovedOn(tabId);
  forgetText(tabId);
});

chrome.permissions.onRemoved.addListener(turnAutoOffIfRevoked);

chrome.storage.onChanged.addListener(({ auto, missed }) => {
  if (auto || missed) showBadge();
});
chrome.runtime.onStartup.addListener(showBadge);
chrome.runtime.onInstalled.addListener(showBadge);
hideFromPages();
