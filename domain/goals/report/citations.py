"""Turns the addresses in a wrap-up's sentences into numbered links to the quoted words."""

import re
from collections import defaultdict
from dataclasses import dataclass

from goalgraph.domain.goals.conclusion import Citation, WrapUp
from goalgraph.domain.goals.report.links import link_to
from goalgraph.domain.goals.session import Session

_SOURCES = re.compile(r" ?\(source: (?=\S)")


@dataclass(frozen=True)
class Link:
    number: int
    url: str
    target: str | None
    """With the fragment that marks the quote. None if the address is not safe to open."""
    quote: str = ""


Line = list[str | Link]


class Citations:
    """Numbers sources in the order that a document first cites them."""

    def __init__(self, session: Session, wrap_up: WrapUp) -> None:
        self._citations: dict[str, list[Citation]] = defaultdict(list)
        # A wrap-up without citations of its own quotes findings.
        found = (
            Citation(after=f.text, source_url=f.source_url, claim_id="", quote=f.quote or "")
            for f in session.findings
        )
        for citation in wrap_up.citations or found:
            self._citations[citation.source_url].append(citation)
        mentioned = (m.source_url for c in session.candidates for m in c.mentions)
        urls = {*(page.url for page in session.pages), *mentioned, *self._citations}
        self._known = sorted(filter(None, urls), key=len, reverse=True)
        self.numbers: dict[str, int] = {}

    def line(self, sentence: str) -> Line:
        """The sentence, each "(source: URL)" replaced by a link."""
        line: Line = []
        rest = sentence
        while opening := _SOURCES.search(rest):
            words, after = rest[: opening.start()], rest[opening.end() :]
            urls, rest = self._leading_urls(after)
            if urls:
                line += [f"{words} ", *(self._link_after(words, url) for url in urls)]
            else:
                line.append(words + opening[0])
        return [*line, rest] if rest else line

    def link(self, url: str, quote: str = "", cell: str | None = None) -> Link:
        number = self.numbers.setdefault(url, len(self.numbers) + 1)
        return Link(number, url, link_to(url, quote, cell), quote)

    def _link_after(self, words: str, url: str) -> Link:
        ending = words.rstrip('."')
        fitting = (c for c in self._citations[url] if ending.endswith(c.after.rstrip('."')))
        citation = max(fitting, key=lambda citation: len(citation.after), default=None)
        return self.link(url, citation.quote, citation.value) if citation else self.link(url)

    def _leading_urls(self, text: str) -> tuple[list[str], str]:
        """An address may itself hold brackets and spaces, so only the goal's own are read."""
        urls, rest = [], text
        while url := next((known for known in self._known if rest.startswith(known)), None):
            urls.append(url)
            rest = rest[len(url) :]
            if rest.startswith(")"):
                return urls, rest[1:]
            rest = rest.removeprefix(" and ")
        return [], text
