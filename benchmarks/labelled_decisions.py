"""Decisions and statements with known answers."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from goalgraph.domain.goals.names import name_key
from goalgraph.domain.goals.opinions import Brief
from goalgraph.domain.goals.page import Page
from goalgraph.domain.goals.session import Criterion

WRITTEN_CLAIMS = Path(__file__).with_name("written_claims")
SET_ASIDE = frozenset(
    {
        *("embedded-vector-db", "fr-linux-for-parents", "linux-laptop"),
        *("salary-or-stock-options", "zh-os-course"),
        *("cat-food", "flat-to-rent", "physio-clinic", "waermepumpe"),
    }
)
"""Nothing is fitted or tuned on these."""

Json = dict[str, Any]


@dataclass(frozen=True)
class Decision:
    group: str
    """The name of its folder."""
    labels: Json

    @property
    def id(self) -> str:
        return str(self.labels["id"])

    @property
    def brief(self) -> Brief:
        return Brief(
            goal_text=self.labels["goal_text"],
            constraints=self.labels["constraints"],
            criteria=[Criterion(text=text) for text in self.labels["criteria"]],
        )

    @property
    def options(self) -> list[Json]:
        return list(self.labels["decision"]["options"])

    def option_called(self, name: str) -> str | None:
        """The labelled option with this name or alias, or the only one that overlaps it."""
        forms = {o["name"]: [o["name"], *o["aliases"]] for o in self.options}
        exact = [o for o, names in forms.items() if name_key(name) in map(name_key, names)]
        partial = [o for o, names in forms.items() if any(_overlap(name, n) for n in names)]
        return exact[0] if exact else partial[0] if len(partial) == 1 else None

    def is_minor(self, name: str) -> bool:
        minor = self.labels["decision"]["minor_options"]
        return any(name_key(name) == name_key(other) or _overlap(name, other) for other in minor)


def decisions_in(folders: Iterable[Path]) -> Iterator[Decision]:
    for folder in folders:
        for path in sorted(folder.rglob("*.json")):
            yield Decision(path.parent.name, json.loads(path.read_text(encoding="utf-8")))


def statements_in(folder: Path) -> list[Json]:
    path = folder / "statements.jsonl"
    lines = path.read_text(encoding="utf-8").splitlines() if path.is_file() else []
    return [json.loads(line) for line in lines if line.strip()]


def page_of(row: Json) -> Page:
    """Without its labels."""
    return Page(url=row["url"], title=row["title"], extracted_text=row["extracted_text"])


def _overlap(one: str, other: str) -> bool:
    shorter, longer = sorted((f" {one.casefold()} ", f" {other.casefold()} "), key=len)
    return shorter in longer
