// Shows on the toolbar that every page is being judged, and when one could not be.

import { isAutoOn, loadMissed } from "../shared/auto-mode.js";

const OFF = { text: "", color: "#b45309", title: "" };
const ON = { text: "ON", color: "#b45309", title: "goalgraph is judging every page that you open" };
const FAILING = {
  text: "ON!",
  color: "#b91c1c",
  title: "goalgraph missed a page. Click to see why",
};

export function showBadge() {
  return navigator.locks.request("badge", async () => {
    const [isOn, missed] = await Promise.all([isAutoOn(), loadMissed()]);
    const { text, color, title } = !isOn ? OFF : missed.length ? FAILING : ON;
    await chrome.action.setBadgeBackgroundColor({ color });
    await chrome.action.setTitle({
      title: title || chrome.runtime.getManifest().action.default_title,
    });
    await chrome.action.setBadgeText({ text });
  });
}
