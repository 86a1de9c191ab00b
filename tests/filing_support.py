"""Fixtures for filing: two wikis, and a judge that walks to a given home with no model."""

from dataclasses import dataclass, field

import pytest

from goalgraph.domain.filing.opinions import Choice, Digest, Grading, Mark
from goalgraph.nodes.services import Services
from growi_server import TOKEN, GrowiServer
from wikis import PAGES, write_pages


@dataclass
class Walker:
    home: str = "/engineering/login/"
    marks: dict = field(default_factory=dict)
    digests: list = field(default_factory=list)
    """Key terms to give in turn. After them, words that are really in the body."""
    crash_at: object = None
    """Given the body and the path, says whether the process should die there."""
    asked: list = field(default_factory=list)
    name: str = "walker"

    def filing(self, case):
        return _Walk(self, case)


@dataclass
class _Walk:
    script: Walker
    case: object
    model_calls: int = 0

    def shortlist(self, path, children, beam, reference):
        paths = [child.path for child in children]
        return sorted(paths, key=lambda path: not self.script.home.startswith(path))[:beam]

    def choose(self, node, shortlist, reference):
        if self.script.crash_at and self.script.crash_at(self.case.body, node.path):
            raise SystemError("crashed")
        self.script.asked.append((self.case.body, node.path))
        self.model_calls += 1
        on_the_way = (child.path for child in shortlist if self.script.home.startswith(child.path))
        return Choice("It fits.", move_to=next(on_the_way, None))

    def grade(self, sites, home, reference):
        own = [word for word in self.case.body.split() if len(word) > 3][:3]
        key_terms = self.script.digests.pop(0) if self.script.digests else own
        marks = [self.script.marks.get(site.path, Mark("○", "It fits.")) for site in sites]
        return Grading(Digest(subject="A spec", key_terms=key_terms), "By subject.", marks)


@pytest.fixture
def walker(monkeypatch):
    monkeypatch.setattr(Services, "judge", scripted := Walker())
    return scripted


@pytest.fixture
def wiki(tmp_path):
    return write_pages(tmp_path / "wiki", PAGES)


@pytest.fixture
def growi(monkeypatch):
    monkeypatch.setenv("GROWI_ACCESS_TOKEN", TOKEN)
    with GrowiServer(PAGES) as server:
        yield server
