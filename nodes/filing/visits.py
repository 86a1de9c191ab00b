"""What is at hand while one document is filed: the pages read so far, and its judge.

None of it belongs in a checkpoint, so state holds only a visit's id. After a crash, or in another
process, the same id opens a new visit, which reads again what it needs.
"""

import threading
from dataclasses import dataclass, field

from goalgraph.domain.filing.descent import Cost
from goalgraph.domain.filing.markdown import judged_part
from goalgraph.domain.filing.reader import Reader
from goalgraph.domain.filing.requests import is_url
from goalgraph.judges.filing import Case, FilingJudge
from goalgraph.nodes.services import Services

MOST_OPEN_VISITS = 64
"""Only those that were cut off stay open. The oldest then goes."""

_visits: dict[str, "Visit"] = {}
_lock = threading.Lock()


@dataclass
class Visit:
    wiki: Reader
    judge: FilingJudge
    warnings: list[str]
    _billed: Cost = field(default_factory=Cost)

    def spent(self) -> Cost:
        """Since this was last asked."""
        before = self._billed
        self._billed = Cost(
            listings=len(self.wiki.listings),
            full_reads=len(self.wiki.bodies),
            model_calls=self.judge.model_calls,
        )
        return Cost(**{name: count - getattr(before, name) for name, count in self._billed})


def visit(visit_id: str, body: str, wiki: str, services: Services) -> Visit:
    services.check_wiki("wiki", wiki)
    with _lock:
        found = _visits.get(visit_id)
    if found is None:
        found = _open(body, wiki, services)
        with _lock:
            _visits[visit_id] = found
            if len(_visits) > MOST_OPEN_VISITS:
                del _visits[next(iter(_visits))]
    return found


def end_visit(visit_id: str) -> None:
    with _lock:
        _visits.pop(visit_id, None)


def _open(body: str, wiki: str, services: Services) -> Visit:
    # Imported at need: every operation loads this module, and most read no wiki.
    from goalgraph.sources.wiki.folder import FolderWiki
    from goalgraph.sources.wiki.growi import GrowiWiki
    from goalgraph.sources.wiki.growi_api import GrowiApi
    from goalgraph.storage.wiki_index import WikiIndex

    cache = WikiIndex(services.workspace)
    if is_url(wiki):
        reader, warnings = Reader(GrowiWiki(GrowiApi(wiki, services.settings.growi_token))), []
    else:
        folder = FolderWiki.open(wiki, cache)
        reader, warnings = Reader(folder), folder.warnings
    return Visit(reader, services.judge.filing(Case(judged_part(body), reader, cache)), warnings)
