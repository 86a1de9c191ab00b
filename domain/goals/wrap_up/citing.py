"""Puts claims into a wrap-up's sentences, and keeps what each citation points at."""

from collections.abc import Iterable, Sequence

from goalgraph.domain.goals.claims import FAINT_WEIGHT, Claim
from goalgraph.domain.goals.conclusion import Citation
from goalgraph.domain.goals.frame import Frame
from goalgraph.domain.goals.quotes import is_table_row, row_words, visible_words
from goalgraph.domain.goals.wrap_up.checking import Cited
from goalgraph.domain.text import one_line, shorten

MAX_SHOWN_CHARS = 600
STOPS = ".。"


class Citer:
    def __init__(self, frame: Frame) -> None:
        self.frame = frame
        self.citations: list[Citation] = []
        self._told: set[tuple[str, str]] = set()

    def cited(self, words: str, claims: Sequence[Claim]) -> str:
        """The words, and then the address of each claim's page."""
        by_source: dict[str, Claim] = {}
        for claim in claims:
            self._told.add(_identity(claim))
            if claim.source_url:
                by_source.setdefault(claim.source_url, claim)
        for claim in by_source.values():
            place = claim.model_dump(include={"quote", "source_url", "start", "end", "value"})
            citation = Citation(after=words, claim_id=claim.id, **place)
            if citation not in self.citations:
                self.citations.append(citation)
        return f"{words} (source: {' and '.join(by_source)})" if by_source else words

    def quote(self, claim: Claim) -> str:
        return self.cited(told(claim, self.frame), [claim])

    def quotes(self, claims: Iterable[Claim]) -> str:
        return self.frame.say("semicolon").join(map(self.quote, claims))

    def retold(self, cited: Cited) -> str:
        """A judge's own words and their sources, with no full stop."""
        return self.cited(cited.text.rstrip(STOPS), cited.claims)

    def sentence(self, cited: Cited) -> str:
        words = self.retold(cited) if cited.text else None
        return self.frame.say("sentence", words=words or self.quote(cited.claims[0]))

    def labelled(self, label: str, words: str) -> str:
        """A whole sentence."""
        said = self.frame.say("labelled", label=label, words=words) if words else label
        return self.frame.say("sentence", words=said)

    def fresh(
        self, claims: Iterable[Claim], most: int, firmness: float = FAINT_WEIGHT
    ) -> list[Claim]:
        """The first that are firm and not yet told, from different pages as far as that can be.

        One with no source comes last, since it cannot be cited.
        """
        untold: dict[tuple[str, str], Claim] = {}
        for claim in claims:
            if claim.firmness >= firmness and _identity(claim) not in self._told:
                untold.setdefault(_identity(claim), claim)
        firsts = {claim.source_url: key for key, claim in reversed(untold.items())}
        order = sorted(
            untold, key=lambda key: (not (url := untold[key].source_url), firsts[url] != key)
        )
        return [untold[key] for key in order[:most]]


def told(claim: Claim, frame: Frame) -> str:
    """In quotation marks only if these are the page's own words. A table's row is retold."""
    if is_table_row(claim.quote):
        label = (claim.attribute or "").replace("_", " ") or claim.criterion
        if claim.text:
            return one_line(claim.text).rstrip(STOPS)
        if claim.value:
            return f"{claim.value} ({label})" if label else claim.value
        return shorten(row_words(claim.quote, claim.option), MAX_SHOWN_CHARS)
    if claim.quote:
        return frame.quoted(shorten(visible_words(claim.quote), MAX_SHOWN_CHARS).rstrip(STOPS))
    return shorten(one_line(claim.text or ""), MAX_SHOWN_CHARS).rstrip(STOPS)


def _identity(claim: Claim) -> tuple[str, str]:
    """One row of a table says a different thing of each option."""
    words = claim.quote or claim.text or ""
    return words, (claim.option or "") if is_table_row(words) or not claim.quote else ""
