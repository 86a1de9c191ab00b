"""The Markdown report of evaluate_paths."""

from collections.abc import Mapping, Sequence
from typing import Any

from goalgraph.domain.filing.requests import MAX_PROPOSALS
from goalgraph.domain.filing.totals import Record, Totals, totals
from goalgraph.domain.text import counted
from goalgraph.domain.text import markdown_text as text

Reply = Mapping[str, Any]

TITLE = "# Path evaluation\n"


def section(label: str, reply: Reply) -> str:
    """One document's items, in the order of the reply."""
    if "error" in reply:
        return f"## {text(label)}\n\nNot judged. {text(reply['error']['message'])}\n"
    digest, home, counts = reply["digest"], reply["recommended_home"], reply["counts"]
    cost = reply["cost"]
    before = {
        "Domain": reply["domain"],
        "Subject": digest["subject"],
        "Key terms": ", ".join(digest["key_terms"]),
        "Organization": reply["organization"],
    }
    after = {
        "Recommended home": f"{home['path']}{' (new)' * home['is_new']}: {home['reason']}",
        "Home among the proposals": "yes" if reply["recommended_home_in_candidates"] else "no",
        "Counts": "{usable} of {total} usable (○ {o}, △ {tri}, × {x})".format(**counts),
        "Note": reply["note"],
        "Depth guard": "hit" if reply["depth_cap_hit"] else "not hit",
        "Cost": ", ".join(counted(cost[key], key.replace("_", " ")[:-1]) for key in cost),
        "Warnings": " ".join(reply.get("warnings", ())),
    }
    parts = (f"## {text(label)}", _items(before), _table(reply["candidates"]), _items(after))
    return "\n\n".join(filter(None, parts)) + "\n"


def _items(items: Mapping[str, str | None]) -> str:
    return "\n".join(f"- **{name}:** {text(value)}" for name, value in items.items() if value)


def _table(candidates: Sequence[Mapping[str, str]]) -> str:
    keys = ("path", "verdict", "why", "reason", "better_path")
    rows = [" | ".join(text(candidate.get(key, "")) for key in keys) for candidate in candidates]
    head = ["proposal | mark | why | reason | better place", " | ".join(["---"] * len(keys))]
    return "\n".join(f"| {row} |" for row in head + rows) if rows else ""


def batch_summary(replies: Sequence[tuple[str, Reply]]) -> dict[str, Any]:
    """The totals over the documents that count, and the labels of those that a cap touched."""

    def having(key: str) -> list[str]:
        return [label for label, reply in replies if reply.get(key)]

    sound = (reply for _, reply in replies if not ("error" in reply or "quarantined" in reply))
    return {
        "totals": totals([Record.model_validate(reply) for reply in sound]).model_dump(),
        "not_judged": having("error"),
        **{key: having(key) for key in ("quarantined", "proposals_cut", "depth_cap_hit")},
    }


def summary_section(summary: Reply) -> str:
    table = "\n".join(f"    {line}".rstrip() for line in Totals(**summary["totals"]).lines())
    caps = {
        "not_judged": "Not judged, and left out",
        "quarantined": "Failed the digest gate twice, and left out",
        "proposals_cut": f"Only the first {MAX_PROPOSALS} proposals graded",
        "depth_cap_hit": "Stopped by the depth guard",
    }
    bit = _items({name: ", ".join(summary[key]) for key, name in caps.items()})
    return f"## Totals\n\n{table}\n\n{bit or 'Every document counts, and no cap was reached.'}"
