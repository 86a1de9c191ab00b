// Answers a question from the goal's pages. Its quotes are read and pinned in the dashboard.

import { loadPairing } from "../shared/pairing.js";
import { Server } from "../shared/server.js";
import { byId, element } from "./dom.js";

let shownSlug;
let latestQuestion = 0;

export function showAsk({ origin, goal: { goal_slug } }) {
  const show = (...parts) => byId("answer").replaceChildren(...parts.flat());
  if (goal_slug !== shownSlug) {
    [shownSlug, latestQuestion] = [goal_slug, latestQuestion + 1];
    show();
  }

  function link(label, tab, query) {
    const goal = `${origin}/#/goals/${encodeURIComponent(goal_slug)}`;
    return element(
      "a",
      { href: `${goal}/${tab}?${new URLSearchParams(query)}`, target: "_blank" },
      label,
    );
  }

  byId("ask").onsubmit = async (event) => {
    event.preventDefault();
    const [turn, question] = [++latestQuestion, byId("question").value.trim()];
    show(element("p", { className: "busy" }, "Looking…"));
    const parts = await new Server(await loadPairing()).run("ask", { goal_slug, question }).then(
      (reply) => answer(reply, question, link),
      ({ message }) => element("p", { className: "error" }, message),
    );
    if (turn === latestQuestion) show(parts);
  };
}

function answer({ answer: text, sentences, citations, nearest, warnings }, question, link) {
  const numbers = (places) => places.map((place) => ` [${place + 1}]`).join("");
  const passage = ({ quote, shown, to_pin, source_url: url, start, title }, place) =>
    element(
      "div",
      { className: "finding" },
      element("span", { dir: "auto" }, text && `[${place + 1}] `, shown),
      element(
        "p",
        { className: "quiet" },
        link(title || "Read it", "page", { url, quote, start }),
        link("Pin…", "page", { url, quote: to_pin ?? quote, start, pin: "" }),
      ),
    );
  const opening = text
    ? sentences.map((one) => element("p", { dir: "auto" }, one.text + numbers(one.citations)))
    : [
        element(
          "p",
          { className: "notice" },
          "The pages do not say. ",
          link("Research this", "research", { search: question }),
        ),
      ];
  const notes = warnings.map((warning) => element("p", { className: "notice" }, warning));
  return [...opening, ...(text ? citations : nearest).map(passage), ...notes];
}
