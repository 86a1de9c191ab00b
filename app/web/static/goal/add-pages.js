/** Takes addresses and files, and shows what became of each. */

import { badge, card, field } from "../lib/controls.js";
import { h, patch } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { keyOf, outcome } from "../lib/intake.js";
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
      h("small", {}, "Web pages, PDFs, documents, or a list of links"),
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
  const inState = (...states) => items.filter(({ state }) => states.includes(state));
  const [done, waiting] = [inState("done"), inState("waiting", "sending")];
  // The list scrolls, so a failure may be out of sight.
  const unread = done.filter(({ reply }) => isUnread(reply));
  const tally = `${done.length} of ${items.length} done`;
  const [label, onclick] =
    done.length < items.length
      ? ["Cancel the rest", () => intake.cancel(slug)]
      : ["Clear", () => intake.clear(slug)];
  // What is under way comes first, then the latest outcome.
  const shown = [...inState("reading"), ...done.reverse(), ...waiting];
  const heads = new Set(Map.groupBy(inState("waiting"), (i) => i.batch).values().map(([i]) => i));
  return [
    h(
      "div.queue-heading",
      {},
      h("h3.eyebrow", {}, tally, unread.length > 0 && ` · ${unread.length} not read`),
      h("button.small.quiet", { "data-key": label, onclick }, label),
    ),
    h(
      "ul.queue",
      { "aria-label": "Added pages", tabindex: 0 },
      shown.map((item) =>
        h(
          "li",
          { "data-key": keyOf(item) },
          h("span.name.clamped", { dir: "auto", title: item.source }, item.title || item.source),
          status(item, () => intake.retry(slug, item)),
          heads.size > 1 &&
            heads.has(item) &&
            h(
              "button.small",
              { onclick: () => intake.cancel(slug, item.batch) },
              "Cancel this batch",
            ),
        ),
      ),
    ),
  ];
}

/** @param {import("../lib/intake.js").Item} item */
function status({ state, reply, again }, retry) {
  if (state === "sending") return badge("plain", spinner(), "Sending");
  if (state === "waiting") return badge("plain", "Waiting");
  if (state === "reading") return badge("plain", spinner(), "Reading");
  const { tone, label, detail } = outcome(reply, again);
  const mayHaveChanged = reply.reason === "duplicate" && !reply.copy_of && !again;
  return [
    badge(tone, label),
    detail && h("p.hint", { dir: "auto" }, detail),
    reply.warnings?.map((warning) => h("p.caution-note", { dir: "auto" }, warning)),
    reply.error && h("button.small", { onclick: retry }, "Try again"),
    mayHaveChanged && h("button.small", { onclick: retry }, "Read it again"),
  ];
}
