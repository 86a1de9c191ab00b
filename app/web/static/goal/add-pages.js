/** Takes addresses and files, and shows what became of each. */

import { badge, card, field } from "../lib/controls.js";
import { h, patch } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { outcome } from "../lib/intake.js";
import { spinner } from "../lib/states.js";
import { lines } from "../lib/words.js";

/** @param {import("../views/shell.js").App} app */
export function addPages({ intake }, slug) {
  const addresses = h("textarea", {
    rows: 2,
    required: true,
    spellcheck: "false",
    autocapitalize: "off",
    placeholder: "https://example.org/review",
    onkeydown(event) {
      if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) addresses.form.requestSubmit();
    },
  });
  const chooser = h("input", {
    type: "file",
    multiple: true,
    hidden: true,
    onchange() {
      intake.add(slug, [...chooser.files]);
      chooser.value = "";
    },
  });

  function onsubmit(event) {
    event.preventDefault();
    intake.add(slug, lines(addresses.value));
    addresses.value = "";
  }

  const queue = h("div.region");
  intake.addEventListener("change", () => patch(queue, progress(intake, slug)));
  patch(queue, progress(intake, slug));

  const element = card(
    "Add pages",
    null,
    h(
      "form.addresses",
      { onsubmit },
      field("Addresses, one a line", addresses),
      h("button.primary", {}, "Read pages"),
    ),
    h(
      "button.drop-zone",
      { onclick: () => chooser.click() },
      icon("upload"),
      h("span", {}, "Drop files, or ", h("u", {}, "choose them")),
      h("small", {}, "HTML, PDF, Markdown, text or a list of links"),
    ),
    chooser,
    queue,
  );
  element.classList.add("adder");

  /** Files, and links dragged from another window, may land anywhere on `area`. */
  function takeDropsOn(area) {
    const isWelcome = ({ dataTransfer: { types }, target }) =>
      !element.hidden &&
      (types.includes("Files") || (types.includes("text/uri-list") && target !== addresses));
    area.ondragover = (event) => {
      if (element.classList.toggle("dropping", isWelcome(event))) event.preventDefault();
    };
    area.ondragleave = () => element.classList.remove("dropping");
    area.ondrop = (event) => {
      element.classList.remove("dropping");
      if (!isWelcome(event)) return;
      event.preventDefault();
      const { files } = event.dataTransfer;
      const links = lines(event.dataTransfer.getData("text/uri-list"));
      intake.add(slug, files.length ? [...files] : links.filter((line) => !line.startsWith("#")));
    };
  }

  return { element, takeDropsOn };
}

const isUnread = (reply) => reply.error || (reply.skipped && reply.reason !== "duplicate");

function progress(intake, slug) {
  const items = intake.of(slug);
  if (!items.length) return null;
  const done = items.filter(({ state }) => state === "done").length;
  // The list scrolls, so a failure may be out of sight.
  const unread = items.flatMap(({ results }) => results).filter(({ reply }) => isUnread(reply));
  const tally = `${done} of ${items.length} done`;
  const [label, state] = items.some((item) => item.state === "waiting")
    ? ["Cancel the rest", "waiting"]
    : ["Clear", "done"];
  const drop = () => intake.drop((item) => item.slug === slug && item.state === state);
  // What is under way comes first, then the latest outcome.
  const ordered = Map.groupBy(items, (item) => item.state);
  const shown = [ordered.get("reading"), ordered.get("done")?.reverse(), ordered.get("waiting")];
  return [
    h(
      "div.queue-heading",
      {},
      h("h3.eyebrow", {}, tally, unread.length > 0 && ` · ${unread.length} not read`),
      h("button.small.quiet", { "data-key": state, onclick: drop }, label),
    ),
    h(
      "ul.queue",
      { "aria-label": "Added pages", tabindex: 0 },
      shown.flatMap((some) => some ?? []).map((item) => rows(item, intake)),
    ),
  ];
}

/** @param {import("../lib/intake.js").Item} item */
function rows(item, intake) {
  const row = (key, name, ...rest) =>
    h("li", { "data-key": key }, h("span.name.clamped", { dir: "auto", title: name }, name), rest);
  if (item.state === "waiting") return row(item.id, item.name, badge("plain", "Waiting"));
  if (item.state === "reading")
    return row(item.id, item.name, badge("plain", spinner(), "Reading"));
  return item.results.map(({ source, title, reply }, place) => {
    const { tone, label, detail } = outcome(reply);
    const retry = () =>
      item.results.length > 1 ? intake.add(item.slug, [source]) : intake.retry(item);
    return row(
      `${item.id}.${place}`,
      title || source,
      badge(tone, label),
      h("p.hint", { dir: "auto" }, detail),
      reply.warnings?.map((warning) => h("p.caution-note", { dir: "auto" }, warning)),
      reply.error && h("button.small", { onclick: retry }, "Try again"),
    );
  });
}
