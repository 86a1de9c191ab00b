// The goal and its checklist.

import { byId, counted, draw, element } from "./dom.js";

const SOURCE_SCORE = 0.3; // from here up, a page counts as a source for a criterion

/** `scores` are those of the page in view. */
export function showGoal(goal, scores) {
  const { criteria } = goal;
  const covered = criteria.filter((criterion) => criterion.covered).length;
  const pages = counted(goal.pages_evaluated, "page");
  byId("goal").textContent = goal.goal_text;
  byId("constraints").textContent = goal.constraints.join(" · ");
  byId("progress").value = goal.progress;
  byId("tally").textContent = `${covered} of ${criteria.length} covered · ${pages} read`;
  byId("leading").hidden = !goal.leading;
  draw(byId("leading"), goal.leading, (leading) => [
    leading?.by_person ? "Your choice: " : "Leading: ",
    element("strong", { dir: "auto" }, leading?.candidate),
  ]);

  const here = scores.filter((one) => one.relevance >= SOURCE_SCORE).map((one) => one.criterion);
  draw(byId("checklist"), [criteria, here], () =>
    criteria.map((criterion) => row(criterion, here.includes(criterion.text))),
  );
}

function row({ text, covered, best_relevance: depth, sources, by_person }, isHere) {
  const ariaLabel = covered ? "Covered" : `Open, ${Math.round(100 * depth)}% deep`;
  const mark = element("span", { className: "mark", role: "img", ariaLabel, title: ariaLabel });
  mark.style.setProperty("--depth", depth);
  return element(
    "li",
    { className: covered ? "covered" : "open" },
    mark,
    element("span", { className: "criterion", dir: "auto" }, text),
    element(
      "span",
      { className: "sources quiet" },
      sources > 0 && counted(sources, "source"),
      by_person && element("span", { className: "here" }, "set by you"),
      isHere && element("span", { className: "here" }, "this page"),
    ),
  );
}
