"""What a judge does to file one document. It knows the wiki only through `Case.wiki`."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Protocol

from goalgraph.domain.filing.opinions import Choice, Grading, Home
from goalgraph.domain.filing.reader import Reader, Reading, Site
from goalgraph.domain.filing.wiki import Entry

if TYPE_CHECKING:
    from goalgraph.storage.wiki_index import WikiIndex


@dataclass(frozen=True)
class Case:
    body: str
    wiki: Reader
    cache: "WikiIndex"
    """Where a judge may keep the vectors that it makes of pages."""


class FilingJudge(Protocol):
    """Each answer follows from its arguments alone, so a new judge can take over after a crash.

    `reference` is a rubric from `goalgraph.prompts`.
    """

    @property
    def model_calls(self) -> int:
        """Requests sent to a chat model so far."""

    def shortlist(
        self, path: str, children: Sequence[Entry], beam: int, reference: str
    ) -> list[str]:
        """The paths of up to `beam` children that are worth reading, best first."""

    def choose(self, node: Reading, shortlist: Sequence[Reading], reference: str) -> Choice: ...

    def grade(self, sites: Sequence[Site], home: Home, reference: str) -> Grading: ...
