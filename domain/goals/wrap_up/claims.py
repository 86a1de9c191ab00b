"""One thing that one source says of one candidate."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Literal

from goalgraph.domain.goals.attribution import goes_on
from goalgraph.domain.goals.wrap_up.vocabulary import wording
from goalgraph.domain.phrases import tokens
from goalgraph.domain.quantities import (
    COUNT,
    MONEY,
    Measure,
    Quantity,
    aspect_named,
    read_measures,
    read_number,
    read_quantities,
)
from goalgraph.domain.text import one_line, shorten
from goalgraph.domain.words import STOP_WORDS

MAX_CLAIM_CHARS = 600
MAX_VALUES = 40
UNSTATED = "unstated"
"""The unit of a bare number, as in {"price": 1850}."""

Origin = Literal["finding", "attribute", "pro", "con"]


@dataclass(frozen=True)
class Claim:
    origin: Origin
    text: str
    """The part of the wording that is about the candidate."""
    wording: str
    """The whole remark as it is stored, which need not be how the page put it."""
    source_url: str
    finding: int | None = None
    is_implied: bool = False
    """It names no candidate, but stands on a page about one alone."""
    quotation: str = ""
    """The page's own words for it, where they are known."""

    @cached_property
    def measures(self) -> list[Measure]:
        """The candidate's own figures: no differences, and no prices of parts."""
        found = [measure for measure in read_measures(self.text) if not measure.is_aside]
        if self.is_implied:
            return [measure for measure in found if self._is_of_the_whole(measure)]
        if self.origin == "attribute" and not found:
            return list(_bare_measure(self.text))
        return found

    @property
    def told(self) -> str:
        """In quotation marks only if these are the page's own words."""
        if self.quotation:
            return f'"{shown(self.quotation)}"'
        if self.origin == "attribute":
            return shown(self.wording.replace(": ", " given as ", 1))
        return shown(self.wording).removesuffix(".")

    @property
    def cited(self) -> str:
        return cite(self.told, self.source_url)

    def _is_of_the_whole(self, measure: Measure) -> bool:
        """On a bike's page "The price is $900" is the bike's, but "The lock costs $40" is not."""
        aspect = measure.aspect
        if aspect is None or not aspect.whole:
            return True
        lead = wording("about_the_whole").without(tokens(self.text[: measure.quantity.start]))
        if wording("plans").occur(lead):
            return True
        return lead[:1] == ["it"] or STOP_WORDS.issuperset(aspect.cues.without(lead))


def may_be_implied(text: str) -> bool:
    """Whether a sentence has no named subject of its own, and so may be about its page's."""
    first, second, third, *_ = [*text.split(maxsplit=3), "", "", ""]
    opener = first.lower().rstrip(":,")
    if goes_on(text) or opener in wording("about_the_whole"):
        return True
    is_name = second[:1].isupper() and not (
        third in wording("plans") or second.lower() in wording("platforms")
    )
    return not is_name and (opener in STOP_WORDS or aspect_named(opener) is not None)


def shown(text: str) -> str:
    return shorten(one_line(text), MAX_CLAIM_CHARS)


def cite(text: str, *source_urls: str) -> str:
    urls = [url for url in dict.fromkeys(source_urls) if url]
    return f"{text} (source: {' and '.join(urls)})" if urls else text


def attribute_claims(attributes: dict[str, Any], source_url: str) -> Iterator[Claim]:
    """Another client may store any key and any JSON value."""
    for key, value in attributes.items():
        for label, written in _flattened(key, value):
            pair = f"{label}: {written}"[:MAX_CLAIM_CHARS]
            yield Claim("attribute", pair + _unit_in(label, written), pair, source_url)


def _flattened(key: str, value: Any) -> Iterator[tuple[str, str]]:
    label = key.replace("_", " ")
    if isinstance(value, dict):
        inner = list(value.items())[:MAX_VALUES]
        if any(name in value for name in ("currency", "unit")):
            ordered = sorted(
                inner, key=lambda item: (isinstance(item[1], str), item[0] == "period")
            )
            yield label, " ".join(_written(part) for _, part in ordered)
        else:
            for name, part in inner:
                yield from _flattened(f"{label} {name}", part)
    elif value is not None:
        yield label, _written(value)


def _written(value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, list):
        return ", ".join(map(_written, value[:MAX_VALUES]))
    return f"{value:.2f}".rstrip("0").rstrip(".") if isinstance(value, float) else str(value)


def _unit_in(label: str, written: str) -> str:
    """The unit that a key such as "weight kg" or "bays" gives to its bare number."""
    if len(written) > MAX_VALUES or read_number(written) is None:
        return ""
    said = label.split()[:MAX_VALUES]
    for start in range(len(said)):
        unit = " " + " ".join(said[start:]).lower().strip("()[]")
        found = read_quantities(written + unit)
        if found and (found[0].dimension != COUNT or not aspect_named(unit)):
            return unit
    return ""


def _bare_measure(text: str) -> Iterator[Measure]:
    label, _, written = text.rpartition(": ")
    aspect = aspect_named(label)
    if aspect is None or (value := read_number(written)) is None:
        return
    if aspect.dimension == MONEY:  # read with a currency, so that "monthly price" has its period
        for measure in read_measures(f"{text} usd"):
            if not measure.is_aside:
                bare = replace(measure.quantity, unit=UNSTATED, written=written)
                yield replace(measure, quantity=bare)
        return
    start = len(text) - len(written)
    bare = Quantity(
        value, value, aspect.dimension, UNSTATED, 1, None, False, written, start, len(text)
    )
    yield Measure(bare, aspect, frozenset(), "stated", None, tokens(label), is_aside=False)
