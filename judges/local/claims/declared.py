"""The options that a page declares in JSON-LD."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice
from typing import Any

from goalgraph.domain.text import one_line
from goalgraph.judges.local.claims.cues import cue

MAX_NODES = 2_000
MAX_DEPTH = 6
MAX_NAME_CHARS = 100
MAX_VALUES = 20
# Other links lead to accessories, authors and publishers.
LINKS_TO_OPTIONS = ("@graph", "mainEntity", "itemListElement", "item", "itemReviewed")
PERIODS = {"MON": "per month", "ANN": "per year", "P1M": "per month", "P1Y": "per year"}
UNIT_CODES = {"KGM": "kg", "GRM": "g", "LBR": "lb"}

Node = dict[str, Any]


@dataclass(frozen=True)
class Entry:
    """An option with its labelled values, as a table or JSON-LD gives them."""

    name: str
    values: dict[str, str]
    pros: list[str] = field(default_factory=list)
    cons: list[str] = field(default_factory=list)


def declared_entries(structured: Any) -> Iterator[Entry]:
    for node, parent in islice(_walk(structured, {}, MAX_DEPTH), MAX_NODES):
        name = _text(node.get("name"))
        types = [_text(kind).rpartition("/")[2].lower() for kind in _many(node.get("@type"))]
        if 0 < len(name) <= MAX_NAME_CHARS and any(map(cue("schema_types").is_all_of, types)):
            review = parent if parent.get("itemReviewed") is node else _first(node.get("review"))
            values = {"price": _price(node), "rating": _rating(node, review), **_properties(node)}
            pros, cons = (
                _notes(review.get(side) or node.get(side))
                for side in ("positiveNotes", "negativeNotes")
            )
            yield Entry(name, {key: value for key, value in values.items() if value}, pros, cons)


def _walk(value: Any, parent: Node, depth: int) -> Iterator[tuple[Node, Node]]:
    for node in _many(value) if depth else ():
        if isinstance(node, dict):
            yield node, parent
            for link in LINKS_TO_OPTIONS:
                yield from _walk(node.get(link), node, depth - 1)


def _price(node: Node) -> str:
    offer = _first(node.get("offers"))
    offer = _first(offer.get("priceSpecification")) | offer
    amount = _text(offer.get("price", offer.get("lowPrice")))
    period = PERIODS.get(_text(offer.get("billingDuration")) or _text(offer.get("unitCode")), "")
    return one_line(f"{amount} {_text(offer.get('priceCurrency'))} {period}") if amount else ""


def _rating(node: Node, review: Node) -> str:
    rating = _first(node.get("aggregateRating")) or _first(review.get("reviewRating"))
    value, best = _text(rating.get("ratingValue")), _text(rating.get("bestRating"))
    return f"{value}/{best}" if value and best else value


def _properties(node: Node) -> dict[str, str]:
    rows = [row for row in _many(node.get("additionalProperty")) if isinstance(row, dict)]
    values = {_text(row.get("name")): _amount(row) for row in rows[:MAX_VALUES]}
    return values | {
        "weight": _amount(_first(node.get("weight"))) or _text(node.get("weight")),
        "platforms": ", ".join(map(_text, _many(node.get("operatingSystem"))[:MAX_VALUES])),
    }


def _amount(node: Node) -> str:
    unit = _text(node.get("unitText")) or UNIT_CODES.get(_text(node.get("unitCode")), "")
    value = _text(node.get("value"))
    return f"{value} {unit}".strip() if value else ""


def _notes(notes: Any) -> list[str]:
    items = _many(_first(notes).get("itemListElement") or notes)[:MAX_VALUES]
    return [note for item in items if (note := _text(_first(item).get("name", item)))]


def _many(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [] if value is None else [value]


def _first(value: Any) -> Node:
    return next((node for node in _many(value) if isinstance(node, dict)), {})


def _text(value: Any) -> str:
    is_scalar = isinstance(value, str | int | float) and not isinstance(value, bool)
    return one_line(str(value)[:1000]) if is_scalar else ""
