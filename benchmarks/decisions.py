"""Runs decisions with known answers through the public operations, and scores the wrap-ups.

python benchmarks/decisions.py FOLDER...

A folder holds decisions as JSON, at any depth, and perhaps a `statements.jsonl`. The judge is the
one that the GOALGRAPH_* settings choose. `benchmarks/written_claims` is such a folder.
"""

import argparse
import tempfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from labelled_decisions import SET_ASIDE, Decision, Json, decisions_in, page_of, statements_in

from goalgraph import GoalGraph
from goalgraph.domain.goals.names import name_key

STATEMENT_CRITERIA = ["price", "features", "quality", "ease of use"]
SHARES = {
    "`leading` is an acceptable pick": ("right lead", "with a pick"),
    "Recommended rightly": ("right recommendation", "with a pick"),
    "Wrong recommendations": ("wrong recommendation", "decisions"),
    "Options: recall": ("found", "options"),
    "Options: precision": ("found", "listed"),
    "Rulings that are right": ("right ruling", "rulings"),
    "Settled, of what the pages settle": ("right ruling", "settleable"),
    "Statements ruled wrongly": ("wrong statement", "statements"),
    "Statements settled, of those that can be": ("right statement", "settleable statements"),
}


def wrap_up(goal: Json, pages: list[Json]) -> Json:
    with tempfile.TemporaryDirectory() as workspace:
        graph = GoalGraph(workspace)

        def ask(operation: str, given: Json) -> Json:
            reply = graph.invoke({"operation": operation, "input": given})
            if "error" in reply:
                raise SystemExit(f"{operation} failed for {goal['goal_text']!r}: {reply['error']}")
            return reply

        ask(
            "generate_criteria",
            {key: goal[key] for key in ("goal_text", "constraints", "criteria")},
        )
        for page in pages:
            ask("evaluate_page", {"page": page_of(page).model_dump(exclude_none=True)})
        return ask("create_wrap_up", {"draft": True})


def decision_marks(decision: Decision, reply: Json) -> Iterator[tuple[str, str]]:
    """Each thing to count, with a word on it if it is a fault."""
    truth = decision.labels["decision"]
    picks = [name for name in truth["acceptable"] if name]
    leading, recommended = (
        (reply.get(key) or {}).get("candidate") for key in ("leading", "recommendation")
    )
    yield "decisions", ""
    if picks:
        yield "with a pick", ""
        is_right = leading and decision.option_called(leading) in picks
        yield ("right lead", "") if is_right else ("wrong lead", f"{leading}, not {picks}")
    if recommended:
        is_right = decision.option_called(recommended) in picks
        yield ("right recommendation", "") if is_right else ("wrong recommendation", recommended)
    yield from _option_marks(decision, reply)


def _option_marks(decision: Decision, reply: Json) -> Iterator[tuple[str, str]]:
    truth = decision.labels["decision"]
    found: dict[str, Json] = {}
    for candidate in reply["candidates_compared"]:
        name = decision.option_called(candidate["name"])
        if name and name not in found:
            found[name] = candidate
            yield from (("found", ""), ("listed", ""))
        elif not decision.is_minor(candidate["name"]):
            yield "listed", f"{candidate['name']} is {'a repeat' if name else 'no option'}"
    for name in (option["name"] for option in decision.options):
        yield "options", "" if name in found else f"{name} is missing"
        rulings = {row["constraint"]: row for row in found.get(name, {}).get("constraints", [])}
        for constraint, status in truth["constraints"].get(name, {}).items():
            row = rulings.get(constraint, {"status": "unknown"})
            if status != "unknown":
                yield "settleable", ""
            if row["status"] == status != "unknown":
                yield from (("rulings", ""), ("right ruling", ""))
            elif row["status"] != "unknown":
                yield (
                    "rulings",
                    f"{name}, {constraint}: {row['status']}, not {status}: {row.get('quote')!r}",
                )


def statement_marks(statement: Json) -> Iterator[tuple[str, str]]:
    """The statement is a page on its option, for a goal that does not name it."""
    option, right = statement["option"], statement["status"]
    goal = statement | {"constraints": [statement["constraint"]], "criteria": STATEMENT_CRITERIA}
    page = {
        "url": "https://example.org/review",
        "title": f"{option} review",
        "extracted_text": statement["text"],
    }
    statuses = [
        row["status"]
        for candidate in wrap_up(goal, [page])["candidates_compared"]
        if name_key(option) in map(name_key, [candidate["name"], *candidate.get("aliases", [])])
        for row in candidate.get("constraints", [])
        if row["constraint"] == statement["constraint"]
    ]
    status = next(iter(statuses), "unknown")
    told = f"{statement['constraint']}: {status}, not {right}: {statement['text']!r}"
    yield "statements", ""
    if right != "unknown":
        yield "settleable statements", told if status == "unknown" else ""
    if status != "unknown":
        yield ("right statement", "") if status == right else ("wrong statement", told)


def report(counts: dict[str, Counter[str]]) -> None:
    print("\n| |", " | ".join(counts), "|\n|---|" + "---|" * len(counts))
    for title, (part, whole) in SHARES.items():
        cells = [
            f"{c[part]} of {c[whole]} ({c[part] / c[whole]:.0%})" if c[whole] else ""
            for c in counts.values()
        ]
        if any(cells):
            print(f"| {title} |", " | ".join(cells), "|")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="+", type=Path)
    parser.add_argument("--pages", type=Path, help="the pages that decisions point at")
    which = parser.add_mutually_exclusive_group()
    which.add_argument("--goals", nargs="+", metavar="ID", help="only these decisions")
    which.add_argument(
        "--set-aside", action="store_true", help="only those that nothing is fitted on"
    )
    which.add_argument("--statements", action="store_true", help="only the statements")
    which.add_argument("--all", action="store_true", help="the set-aside decisions too")
    parser.add_argument("--faults", action="store_true", help="print each fault")
    arguments = parser.parse_args()
    counts: dict[str, Counter[str]] = {}

    def count(group: str, name: str, marks: Iterator[tuple[str, str]]) -> None:
        for mark, fault in marks:
            counts.setdefault(group, Counter())[mark] += 1
            if fault and arguments.faults:
                print(f"{name}: {mark}: {fault}", flush=True)

    for decision in (
        () if arguments.statements else decisions_in(arguments.folders, arguments.pages)
    ):
        is_usual = arguments.all or (decision.id in SET_ASIDE) == arguments.set_aside
        if decision.id in arguments.goals if arguments.goals else is_usual:
            reply = wrap_up(decision.labels, decision.labels["pages"])
            count(decision.group, decision.id, decision_marks(decision, reply))
    for folder in () if arguments.goals or arguments.set_aside else arguments.folders:
        for statement in statements_in(folder):
            count(f"{folder.name} statements", statement["kind"], statement_marks(statement))
    report(counts)


if __name__ == "__main__":
    main()
