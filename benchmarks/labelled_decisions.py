"""Decisions and statements with known answers."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from labelled_goals import published

from goalgraph.domain.goals.names import name_key
from goalgraph.domain.goals.opinions import Brief
from goalgraph.domain.goals.page import Page
from goalgraph.domain.goals.session import Criterion

WRITTEN_CLAIMS = Path(__file__).with_name("written_claims")
REAL_DECISIONS = Path(__file__).with_name("real_decisions")
SET_ASIDE = frozenset(
    {
        *("embedded-vector-db", "fr-linux-for-parents", "linux-laptop"),
        *("salary-or-stock-options", "zh-os-course"),
        *("cat-food", "flat-to-rent", "physio-clinic", "waermepumpe"),
        *(
            "app-hosting",
            "blog-comments",
            "e-reader",
            "everyday-camera",
        ),
        *(
            "first-3d-printer",
            "home-nas",
            "home-wifi",
            "language-learning-app",
        ),
        *("music-streaming", "noise-cancelling-headphones", "podcast-microphone"),
        *("travel-coffee-brewer", "web-browser"),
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


def decisions_in(folders: Iterable[Path], pages_folder: Path | None = None) -> Iterator[Decision]:
    """`pages_folder` holds the pages that a decision only points at."""
    for folder in folders:
        for path in sorted(folder.rglob("*.json")):
            labels = json.loads(path.read_text(encoding="utf-8"))
            for row in (row for row in labels["pages"] if "extracted_text" not in row):
                if not pages_folder:
                    raise SystemExit(f"{path} only points at its pages. Give --pages.")
                row |= _pointed_at(row["source"], pages_folder)
            yield Decision(path.parent.name, labels)


def _pointed_at(source: Json, pages_folder: Path) -> Json:
    page = published(pages_folder / source["repo"] / source["path"])
    url = "https://github.com/{repo}/blob/{commit}/{path}".format(**source)
    return {"url": url, "title": page.title, "extracted_text": page.extracted_text}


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
