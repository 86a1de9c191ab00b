/** Answers a question from the goal's pages. An answer's quote can be pinned into the matrix. */

import { isFinished, run } from "../lib/api.js";
import { card, field, form } from "../lib/controls.js";
import { h, isolated, patch } from "../lib/dom.js";
import { announce } from "../lib/notices.js";
import { researchAddress } from "../lib/routes.js";
import { pinQuote } from "../revise/pin.js";
import { sourceLinks } from "./claims.js";
import { citation } from "./report.js";

const NO_ANSWER = "The pages do not say.";

/** @returns {import("./view.js").Tab} */
export function askTab(desk) {
  const { slug } = desk;
  /** Latest first. */
  const replies = [];
  const list = h("div.stack.region");
  const input = h("input", {
    required: true,
    maxlength: 500,
    dir: "auto",
    autocomplete: "off",
    placeholder: "Which of these works offline?",
  });
  const box = form({ label: "Ask", busyLabel: "Looking…", submit }, field("Ask your pages", input));
  box.classList.add("one-line");

  async function submit() {
    const question = input.value.trim();
    const reply = await run("ask", { goal_slug: slug, question });
    replies.unshift({ ...reply, question, key: replies.length });
    input.value = "";
    announce(reply.answer ? reply.sentences.map(({ text }) => text).join(" ") : NO_ANSWER);
    show();
  }

  function passage(cited) {
    const pin = () => pinQuote(desk, { ...cited, quote: cited.to_pin ?? cited.quote });
    return h(
      "li",
      {},
      h("blockquote", { dir: "auto" }, cited.shown),
      h(
        "p.source",
        {},
        sourceLinks(slug, cited),
        !isFinished(desk.goal) && h("button.link", { onclick: pin }, "Pin into the matrix"),
      ),
    );
  }

  function answered({ sentences, citations }) {
    const cite = (place) => citation(slug, place + 1, citations[place]);
    const sentence = ({ text, citations: places }) =>
      h("p", { dir: "auto" }, text, " ", places.map(cite));
    return [
      h("div.report", {}, sentences.map(sentence)),
      h("ol.quotes.numbered", {}, citations.map(passage)),
    ];
  }

  function unanswered({ question, nearest }) {
    const href = researchAddress(slug, question);
    return [
      h(
        "div.callout",
        {},
        h("p", {}, h("strong", {}, NO_ANSWER), nearest.length > 0 && " These come nearest."),
        !isFinished(desk.goal) && h("a.button.small", { href }, "Research this"),
      ),
      h("ul.quotes", {}, nearest.map(passage)),
    ];
  }

  function replyCard(reply) {
    const element = card(
      isolated(reply.question),
      null,
      (reply.answer ? answered : unanswered)(reply),
    );
    element.dataset.key = reply.key;
    return element;
  }

  const show = () => patch(list, replies.map(replyCard));

  return { element: h("div.stack.asking", {}, h("div.card", {}, box), list), show };
}
