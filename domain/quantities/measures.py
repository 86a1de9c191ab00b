"""What each amount in a statement measures: "weighs 17 kg" is a weight, "carries 120 kg" is not."""

import re
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Literal, NamedTuple, cast, get_args

from goalgraph.domain.phrases import Phrases, entries, load_data, load_phrases, tokens
from goalgraph.domain.quantities.quantity import Quantity
from goalgraph.domain.quantities.reading import read_quantities
from goalgraph.domain.words import STOP_WORDS

PACKAGE = "goalgraph.domain.quantities"
CONTEXT_CHARS = 90
NEAR_WORDS = 3

_CLAUSE_BREAK = re.compile(r"[,;，；]\s?|\s(?:and|but|while|whereas|und|aber|et|mais)\s")

Basis = Literal["measured", "claimed", "stated"]
Bound = Literal["below", "at_most", "above", "at_least"]
BOUND_SIGNS: dict[str, Bound] = {
    "<": "below", "<=": "at_most", "≤": "at_most", ">": "above", ">=": "at_least", "≥": "at_least",
}  # fmt: skip


@dataclass(frozen=True, eq=False)
class Aspect:
    name: str
    dimension: str
    cues: Phrases
    unless: Phrases
    usual: bool = False
    whole: bool = False
    better: Literal["higher", "lower"] | None = None

    @property
    def label(self) -> str:
        return self.name.replace("_", " ")


@dataclass(frozen=True, slots=True)
class Measure:
    quantity: Quantity
    aspect: Aspect | None
    """None where the words near the amount do not say."""
    conditions: frozenset[str]
    """Such as "idle" or "family": amounts under different conditions do not conflict."""
    basis: Basis
    bound: Bound | None
    context: list[str]
    """The other words of its clause."""
    is_aside: bool
    """A difference, a former value or that of a part: "$200 cheaper", "the charger costs $40"."""


class _Context(NamedTuple):
    opening: list[str]
    before: list[str]
    after: list[str]


def read_measures(text: str) -> list[Measure]:
    quantities = read_quantities(text)
    edges = [0, *(edge for q in quantities for edge in (q.start, q.end)), len(text)]
    measures: list[Measure] = []
    for place, quantity in enumerate(quantities):
        lead = text[max(edges[2 * place], quantity.start - CONTEXT_CHARS) : quantity.start]
        tail = text[quantity.end : min(edges[2 * place + 3], quantity.end + CONTEXT_CHARS)]
        leading, trailing = _CLAUSE_BREAK.split(lead), _CLAUSE_BREAK.split(tail)
        before, after = tokens(leading[-1]), tokens(trailing[0])
        if place + 1 < len(quantities) and len(trailing) == 1:
            after = after[:NEAR_WORDS]
        # "In eco mode, it ran 80 km": what opens the sentence bears on its first amount.
        opening = tokens(" ".join(leading[:-1])) if place == 0 else []
        bound = BOUND_SIGNS.get(lead.rstrip()[-2:].strip()) or _bound(quantity, before, after)
        last = measures[-1] if measures else None
        measures.append(_measure(quantity, bound, _Context(opening, before, after), last))
    return measures


@lru_cache(maxsize=4_096)
def aspect_named(label: str) -> Aspect | None:
    """The aspect that a column or an attribute key stands for, such as "Weight (kg)"."""
    said = tokens(label)
    fitting = aspects().values()
    named = [a for a in fitting if a.label == " ".join(said)]
    return next(iter(named or [a for a in fitting if a.cues.occur(said)]), None)


def conditions_in(said: list[str]) -> frozenset[str]:
    phrases, names = _conditions()
    return frozenset(names.get(word, word) for word in phrases.found(said) + _variants(said))


def condition_words(said: list[str]) -> list[str]:
    """The conditions as the text words them, and whether the value is only claimed."""
    found = _conditions()[0].found(said) + _cues()["claimed"].found(said)[:1]
    return found + [
        f"{word} {said[said.index(word) + 1]}" for word in _variants(said) if word not in found
    ]


def _variants(said: list[str]) -> list[str]:
    named = [said[start - 1] for start, _ in _cues()["variants"].spans(said) if start]
    return [word for word in named if word not in STOP_WORDS]


def _bound(quantity: Quantity, before: list[str], after: list[str]) -> Bound | None:
    cues = _cues()
    said = [word for word in before[-NEAR_WORDS - 2 :] if word not in cues["approximations"]]
    for bound in get_args(Bound):
        if cues[bound].close(said):
            return cast(Bound, bound)
    if cues["at_most_after"].open(after):
        return "at_most"
    return "at_least" if "+" in quantity.written or cues["at_least_after"].open(after) else None


def _measure(
    quantity: Quantity, bound: Bound | None, near: _Context, last: Measure | None
) -> Measure:
    cues = _cues()
    opening, before, after = near
    context = before + after
    aspect = _aspect_of(quantity, before, after)
    if aspect is None and last and last.quantity.dimension == quantity.dimension:
        aspect = last.aspect if len(before) <= NEAR_WORDS else None  # "80 km, or 50 on hills"
    lead = [word for word in before[-NEAR_WORDS - 2 :] if word not in cues["approximations"]]
    is_aside = cues["difference_after"].open(after) or (
        not bound and cues["difference_before"].close(lead)
    )
    if aspect and aspect.whole:
        is_aside = is_aside or _is_of_a_part(before, after)
    whole = opening + context
    basis: Basis = "stated"
    if cues["claimed"].occur(context):
        basis = "claimed"
    elif cues["measured"].occur(whole):
        basis = "measured"
    conditions = conditions_in(whole if len(opening) <= NEAR_WORDS + 1 else context)
    if last and cues["variants"].open(before):  # "the 256 GB model costs $900"
        conditions |= {last.quantity.written}
    return Measure(quantity, aspect, conditions, basis, bound, context, is_aside)


def _is_of_a_part(before: list[str], after: list[str]) -> bool:
    parts = _cues()["parts"]
    # "With its battery it weighs 17 kg" is of the whole; "its battery weighs 3 kg" is not.
    joins = [place for place, word in enumerate(before) if word in ("with", "including", "without")]
    named_after = after[2:4] if after[:1] == ["for"] else after[:2]
    return parts.occur(before[: joins[0]] if joins else before) or (
        after[:1] not in (["with"], ["including"], ["without"], ["plus"])
        and parts.occur(named_after)
    )


def _aspect_of(quantity: Quantity, before: list[str], after: list[str]) -> Aspect | None:
    fitting = _by_dimension().get(quantity.dimension, [])
    fitting = [a for a in fitting if not a.unless.occur(before + after)]
    for near in (after[:1], before[-NEAR_WORDS:], after[:NEAR_WORDS], before, after):
        for aspect in fitting:
            if aspect.cues.occur(near):
                return aspect
    return next((aspect for aspect in fitting if aspect.usual), None)


@cache
def aspects() -> dict[str, Aspect]:
    return {
        name: Aspect(name, **row | {key: Phrases(row.get(key, "")) for key in ("cues", "unless")})
        for name, row in load_data(PACKAGE, "aspects")["aspects"].items()
    }


@cache
def _by_dimension() -> dict[str, list[Aspect]]:
    grouped: dict[str, list[Aspect]] = {}
    for aspect in aspects().values():
        grouped.setdefault(aspect.dimension, []).append(aspect)
    return grouped


@cache
def _conditions() -> tuple[Phrases, dict[str, str]]:
    listed = load_data(PACKAGE, "aspects")["conditions"]
    names = {" ".join(tokens(word)): name for name, v in listed.items() for word in entries(v)}
    return Phrases(names), names


def _cues() -> dict[str, Phrases]:
    return load_phrases(PACKAGE, "aspects")
