// The switch for judging every page, the sites to skip and the pages that were missed.

import { coveringSite, isWebPage, siteOf } from "../shared/addresses.js";
import { changeMissed, changeSkipped, turnAutoOff, turnAutoOn } from "../shared/auto-mode.js";
import { byId, counted, draw, element } from "./dom.js";

const NOTES = {
  on: "Turning this off gives back the access to all sites.",
  off: "This needs access to all sites.",
  declined: "It stays off, since access to all sites was not allowed.",
};

let wasDeclined = false;

const skip = (added) => changeSkipped((sites) => [...new Set([...sites, ...added])].sort());

export function showAuto({ isOn, skipped, missed }, tab, isPaired) {
  byId("auto").hidden = !isPaired;
  byId("auto-banner").hidden = !isOn;
  byId("auto-switch").checked = isOn;
  byId("auto-note").textContent = NOTES[isOn ? "on" : wasDeclined ? "declined" : "off"];

  const site = isOn && isWebPage(tab.url) && siteOf(tab.url);
  const isSkipped = Boolean(site && coveringSite(tab.url, skipped));
  const state = isSkipped
    ? "Judging every page, but not on this site"
    : "Judging every page you open";
  const banner = missed.length ? `${state} · ${missed.length}\u00a0missed` : state;
  draw(byId("auto-state"), banner, () => [banner]);
  Object.assign(byId("skip-site"), {
    hidden: !site || isSkipped,
    title: `Add ${site} to the sites to skip`,
    onclick: () => skip([site]),
  });

  byId("skipped-count").textContent = skipped.length ? `(${skipped.length})` : "";
  draw(byId("skipped"), skipped, () => skipped.map(siteRow));

  byId("missed").hidden = !missed.length;
  byId("missed-count").textContent = `${counted(missed.length, "page")} could not be judged`;
  draw(byId("missed-pages"), missed, () => missed.map(missedRow));
}

function siteRow(site) {
  const onclick = () => {
    byId("site").focus();
    changeSkipped((sites) => sites.filter((other) => other !== site));
  };
  const remove = { className: "plain", ariaLabel: `Remove ${site}`, onclick };
  return element(
    "li",
    { className: "row" },
    element("span", {}, site),
    element("button", remove, "Remove"),
  );
}

function missedRow({ url, title, message }) {
  const link = element("a", { href: url, target: "_blank", dir: "auto" }, title || url);
  return element("li", {}, link, element("p", {}, message));
}

byId("auto-switch").addEventListener("change", async ({ target }) => {
  if (!target.checked) return turnAutoOff();
  wasDeclined = !(await turnAutoOn());
  if (wasDeclined) {
    target.checked = false;
    byId("auto-note").textContent = NOTES.declined;
  }
});

byId("skip-form").addEventListener("submit", async (event) => {
  event.preventDefault();
  const entries = byId("site").value.split(/\s+/).flatMap(splitList).filter(Boolean);
  const refused = entries.filter((entry) => !siteOf(entry)).join(" ");
  byId("site").value = refused;
  byId("site-error").textContent =
    refused && `“${refused}” is not a site. Try one like example.org.`;
  await skip(entries.map(siteOf).filter(Boolean));
});

/** A comma parts two sites, unless it stands in a URL's path or query. */
const splitList = (text) => text.split(/[,;](?=https?:\/\/)|(?<![^:/][/?#].*)[,;]/);

byId("dismiss-missed").addEventListener("click", () => {
  byId("auto-switch").focus();
  changeMissed(() => []);
});
