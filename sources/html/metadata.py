"""What a page says about itself: its title, its address, its links and its products."""

import html
import json
import re
from collections.abc import Iterator
from itertools import islice, takewhile
from typing import Any
from urllib.parse import urljoin

from lxml.html import HtmlElement

from goalgraph.domain.goals.page import Link
from goalgraph.domain.json_values import plain_json
from goalgraph.domain.text import one_line, shorten
from goalgraph.domain.urls import without_credentials
from goalgraph.sources.document import MAX_TITLE_CHARS
from goalgraph.sources.html.tree import Outline, label

MAX_LINKS = 200
MAX_PRODUCTS = 50
MAX_VARIANTS = 500
MAX_DEPTH = 24

_WRAPPING = re.compile(r"(?://|/\*)? ?(?:<!\[CDATA\[|\]\]>|<!--|-->)(?: ?\*/)?")
_REFERENCE = re.compile(r"&#?\w{1,32};")
_REFRESH = re.compile(r"\s*[\d.]+\s*[;,]\s*(?:url\s*=\s*)?[\"']?([^\"']+)", re.IGNORECASE)
_PRODUCT_TYPE = re.compile(r"Product|Application|Vehicle|\bCar\b")
_BULKY_KEYS = ("image", "review", "reviews", "video", "hasVariant", "isRelatedTo", "isSimilarTo")


def title(root: HtmlElement) -> str:
    titles = [element for element in root.iter("title") if not list(element.iterancestors("svg"))]
    shared = root.find(".//meta[@property='og:title']")
    options = (
        *(label(element, 1_000) for element in titles[:1]),
        "" if shared is None else shared.get("content", ""),
        *(label(element, 1_000) for element in islice(root.iter("h1"), 1)),
    )
    return shorten(one_line(next(filter(None, options), "")), MAX_TITLE_CHARS)


def base_url(root: HtmlElement, location: str) -> str:
    base = root.find(".//base[@href]")
    return (base is not None and web_url(base.get("href", ""), location)) or location


def canonical_url(root: HtmlElement, base: str) -> str | None:
    for link in root.iter("link"):
        if "canonical" in link.get("rel", "").lower().split() and link.get("href", "").strip():
            return web_url(link.get("href", ""), base)
    return None


def forwarded_to(root: HtmlElement, base: str) -> str | None:
    """Where a browser would go on to by itself."""
    for meta in root.iterfind("head/meta[@http-equiv][@content]"):
        is_refresh = meta.get("http-equiv", "").lower() == "refresh"
        if is_refresh and (target := _REFRESH.match(meta.get("content", ""))):
            url = web_url(target[1], base)
            return url if url != base else None
    return None


def web_url(reference: str, base: str) -> str | None:
    reference = reference.strip()
    if reference.startswith("//") and not base.startswith("http"):
        base = "https:"
    try:
        url = reference if reference.startswith("https://") else urljoin(base, reference)
    except ValueError:
        return None
    return without_credentials(url) if re.match(r"https?://[^\s/]", url, re.IGNORECASE) else None


def links(page: Outline, base: str) -> list[Link]:
    """Those in the content, each once. Menus and footers say nothing about the subject."""
    found: dict[str, str] = {}
    here = base.partition("#")[0]
    for link in islice((one for one in page.elements if one.tag == "a"), MAX_LINKS):
        url = web_url(link.get("href", ""), base)
        if url and url.partition("#")[0] != here and not found.get(url):
            found[url] = label(link)
    return [Link(url=url, text=text) for url, text in found.items()]


def linked_data(root: HtmlElement) -> list[Any]:
    """The JSON-LD blocks that can be read. Sites often publish a broken one."""
    blocks = []
    for script in root.iter("script"):
        if "ld+json" in script.get("type", "").lower():
            text = _WRAPPING.sub("", script.text or "").strip().rstrip(";")
            try:
                blocks.append(plain_json(json.loads(text, strict=False), depth=MAX_DEPTH))
            except (ValueError, RecursionError):
                continue
    return blocks


def products(blocks: list[Any]) -> list[dict[str, Any]]:
    """Each once, with the offers of all its colours and sizes."""
    found: dict[str, dict[str, Any]] = {}
    for product in map(_unescaped, islice(_products(blocks), MAX_VARIANTS)):
        parent = product.pop("isVariantOf", None)
        parent = parent if isinstance(parent, dict) else {}
        group = (
            product.get("productGroupID")
            or product.get("inProductGroupWithID")
            or parent.get("productGroupID")
            or parent.get("@id")
            or parent.get("name")
            or (product.get("@type") == "ProductGroup" and product.get("@id"))
        )
        first = found.setdefault(str(group or _without_variant(product)), product)
        if first is not product:
            first["name"] = _shared_start(str(first["name"]), str(product["name"]))
            first.update(product | first | _offers_of([first, product]))
        first["name"] = parent.get("name") or first["name"]
    return list(found.values())[:MAX_PRODUCTS]


def _without_variant(product: dict[str, Any]) -> str:
    """Its name, less the colour that it is said to have."""
    return str(product["name"]).replace(str(product.get("color") or ""), "").strip(" -–—,/|:()")


def _shared_start(one: str, other: str) -> str:
    """`Ridge 2`, of `Ridge 2 - Green` and `Ridge 2 - Orange`."""
    pairs = takewhile(
        lambda pair: pair[0] == pair[1], zip(one.split(), other.split(), strict=False)
    )
    return " ".join(word for word, _ in pairs).rstrip(" -–—,/|:") or one


def _offers_of(variants: list[Any]) -> dict[str, Any]:
    given = (one.get("offers") for one in variants if isinstance(one, dict))
    offers = [offer for one in given for offer in _listed(one)]
    return {"offers": offers[:MAX_PRODUCTS]} if offers else {}


def _listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [] if value is None else [value]


def _unescaped(value: Any) -> Any:
    """Shops' templates escape JSON-LD as if it were markup: `Black &amp; White`."""
    if isinstance(value, dict):
        return {key: _unescaped(entry) for key, entry in value.items()}
    if isinstance(value, list):
        return [_unescaped(entry) for entry in value]
    if isinstance(value, str):
        return _REFERENCE.sub(lambda reference: html.unescape(reference[0]), value)
    return value


def _products(value: Any) -> Iterator[dict[str, Any]]:
    """Wherever they stand: in a @graph, in a list of items, or as the subject of a review."""
    if isinstance(value, list):
        for entry in value:
            yield from _products(entry)
    elif isinstance(value, dict):
        is_offered = "offers" in value or "aggregateRating" in value
        if "name" in value and (is_offered or _PRODUCT_TYPE.search(str(value.get("@type")))):
            own = {key: entry for key, entry in value.items() if key not in _BULKY_KEYS}
            yield _offers_of(_listed(value.get("hasVariant"))) | own
        elif "reviewRating" in value and isinstance(value.get("itemReviewed"), dict):
            rating = {"review": {"@type": "Review", "reviewRating": value["reviewRating"]}}
            yield from (product | rating for product in _products(value["itemReviewed"]))
        else:
            yield from _products(list(value.values()))
