"""The price that a page declares in its JSON-LD, where its scripts would have shown it."""

import re
from collections.abc import Iterator
from typing import Any

from goalgraph.sources.html.figures import AMOUNT
from goalgraph.sources.html.main_text import letters
from goalgraph.sources.html.markdown import Block
from goalgraph.sources.html.tree import pattern

_FIGURE = re.compile(r"[0-9]{1,12}(?:\.[0-9]{1,2})?")
_CURRENCY = re.compile(r"[A-Z]{3}")
_LABELLED = re.compile(rf"(?:^|\| )(?:{pattern('price_label').pattern})\b", re.IGNORECASE)
_SIGNS = {"USD": "$", "EUR": "€", "GBP": "£"}


def declared_price(products: list[dict[str, Any]], heading: str, body: list[Block]) -> str | None:
    """That of the one product that the heading names, unless the text prices it already."""
    named = [one for one in products if _is_same(letters(str(one["name"])), heading, products)]
    if len(named) != 1:
        return None
    found = sorted(_prices(named[0].get("offers")), key=lambda price: float(price[0]))
    if not found or any(_prices_it(block, str(named[0]["name"])) for block in body):
        return None
    currency = found[0][1]
    if any(other != currency for _, other in found):
        return None
    ends = dict.fromkeys((found[0][0], found[-1][0]))
    sign = _SIGNS.get(currency)
    return " to ".join(f"{sign}{end}" if sign else f"{end} {currency}" for end in ends)


def _is_same(name: str, heading: str, products: list[dict[str, Any]]) -> bool:
    """A page's only product may have a longer name than its heading gives it."""
    short = letters(heading)
    return bool(name and short) and (name in short or (len(products) == 1 and short in name))


def _prices_it(block: Block, name: str) -> bool:
    return bool(AMOUNT.search(block.text)) and (
        letters(name) in letters(block.text) or bool(_LABELLED.search(block.text))
    )


def _prices(offers: Any) -> Iterator[tuple[str, str]]:
    for offer in offers if isinstance(offers, list) else [offers]:
        if not isinstance(offer, dict):
            continue
        currency = str(offer.get("priceCurrency"))
        for key in ("price", "lowPrice", "highPrice"):
            figure = str(offer.get(key))
            # Shops write 0 for a price on request.
            if _FIGURE.fullmatch(figure) and float(figure) and _CURRENCY.fullmatch(currency):
                yield re.sub(r"(?<=\.\d)$", "0", figure), currency
