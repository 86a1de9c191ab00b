"""Writes figures as a reader takes them: cents as cents, and no footnote mark or struck price."""

import re
from itertools import islice

from lxml.html import HtmlElement

from goalgraph.sources.html.styles import Sheet
from goalgraph.sources.html.tree import (
    INLINE_TAGS,
    is_a,
    is_called,
    label,
    pattern,
    remove,
    replace_with_text,
    words_of,
)

LONGEST_PRICE_CHARS = 80
NEAR_CHARS = 30

_CODE = "USD|EUR|GBP|JPY|CHF|CAD|AUD|INR|SEK|NOK|DKK|PLN|CNY|NZD|SGD|HKD|MXN|BRL|CZK|THB|KRW"
_SIGN = rf"(?:[$€£¥￥₹₩₽₺₪฿]|\b(?:{_CODE}|Rs\.?|kr\.?))"
_UNIT = rf"(?:{_SIGN}|[円元원]|zł|Kč|руб|USD|EUR|kr\b)"
_NUMBER = r"\d(?:[\d.,'万]|\s(?=\d{3}\b)){0,14}"
AMOUNT = re.compile(rf"(?:\b[A-Z]{{1,2}}(?=\$))?{_SIGN}\s?{_NUMBER}|{_NUMBER}-?\s?{_UNIT}")

_WHOLE = re.compile(rf"({_SIGN}\s?)?(\d[\d.,]*?)([.,]?)\s?({_UNIT})?$")
_CENTS = re.compile(rf"[.,]?(\d\d)\s?({_UNIT})?")
_PAIR = re.compile(r"\d\d")
_STARTS_WITH_UNIT = re.compile(rf"\s?{_UNIT}")
_MARK = re.compile(r"[\[(]?(?:\d{1,3}(?:[,–-] ?\d{1,3})*|[a-z]|[*†‡]+)[\])]?")
_POWER_BASE = re.compile(
    r"(?:(?<![^\W\d])(?:[ckmµd]?m|ft|in|yd|mi|s|[a-z])|(?<![\d$€£.,])(?:10|2))$"
)
_RAISED = str.maketrans("0123456789-−", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁻")
_STRUCK_TAGS = ("del", "s", "strike")
_BOX_TAGS = ("div", "p", "li", "dd", "td", "h2", "h3", "h4", "h5", "h6")
_WORD_TAGS = ("sup", "span", "small", "a", "b", "strong", "em", "i", "font", "bdi")


def mend_figures(root: HtmlElement, sheet: Sheet) -> None:
    for element in list(root.iter(*_BOX_TAGS, *_WORD_TAGS, *_STRUCK_TAGS)):
        if element.tag in ("span", "small") and _is_raised(element, sheet):
            element.tag = "sup"
        if _is_struck(element, sheet):
            _remove_struck(element)
        elif (
            element.tag == "sup"
            or (element.get("class") and is_a("cents_name", element))
            or _is_set_apart(element)
        ):
            _lower(element)
        elif element.tag == "a" and _is_note_mark(element):
            remove(element)


def _is_raised(element: HtmlElement, sheet: Sheet) -> bool:
    """A mark after a figure that is a superscript by its style or its name, not by its tag."""
    if len(element) or not element.attrib or not _MARK.fullmatch(element.text or ""):
        return False
    return _text_before(element)[-1:].isdecimal() and (
        is_a("footnote_name", element) or sheet.style(element).get("vertical-align") == "super"
    )


def _is_set_apart(element: HtmlElement) -> bool:
    """Two digits in a box of their own, hard against a number: a style sheet raises them."""
    is_pair = element.tag in ("span", "small") and _PAIR.fullmatch(element.text or "")
    if not is_pair or len(element) or (element.tail or "")[:1].isdecimal():
        return False
    before = _text_before(element)
    return before[-1:].isdecimal() and not re.search(r"[.,]\d$", before)


def _is_note_mark(link: HtmlElement) -> bool:
    if not link.get("href", "").startswith("#") or not _MARK.fullmatch(label(link, NEAR_CHARS)):
        return False
    return link.find(".//sup") is not None or _text_before(link)[-1:].isdecimal()


def _is_struck(element: HtmlElement, sheet: Sheet) -> bool:
    style = sheet.concealing_style(element) if sheet.strikes or "style" in element.attrib else {}
    lines = style.get("text-decoration-line") or style.get("text-decoration", "")
    if element.tag in _STRUCK_TAGS or "line-through" in lines:
        return True
    # In a table, a column's head says that its prices are former ones.
    if element.tag == "td" or not (element.get("class") or element.get("id")):
        return False
    given = words_of(element)
    is_named = is_called("former_price_name", given) or element.get("data-a-strike") == "true"
    if not is_named and not is_called("regular_price_name", given):
        return False
    prices = _prices_in(element)
    if len(prices) != 1:
        return False
    # A "regular" price is a former one only beside a lower one.
    siblings = (element.getprevious(), element.getnext())
    beside = [price for one in siblings if one is not None for price in _prices_in(one)]
    return is_named or any(price < prices[0] < 4 * price for price in beside)


def _prices_in(element: HtmlElement) -> list[int]:
    """In whole units, which is enough to say which is lower."""
    text = label(element, LONGEST_PRICE_CHARS)
    if len(text) == LONGEST_PRICE_CHARS or pattern("side_price_words").search(text[4:]):
        return []
    wholes = (re.sub(r"[.,]\d\d(?!\d)", "", amount) for amount in AMOUNT.findall(text))
    return [int(re.sub(r"\D", "", whole)) for whole in wholes]


def _remove_struck(element: HtmlElement) -> None:
    """With a "Was" that leads up to it, which would otherwise pass to the price that follows."""
    if element.tag in ("td", "dd"):  # it keeps its place in the row
        del element[:]
        element.text = None
        return
    words = pattern("former_price_label").pattern
    lead = re.compile(rf"\b(?:{words})\W{{0,3}}$", re.IGNORECASE)
    before, parent = element.getprevious(), element.getparent()
    if before is None:
        if parent is not None and parent.text:
            parent.text = lead.sub("", parent.text)
    elif (before.tail or "").strip():
        before.tail = lead.sub("", before.tail or "")
    elif lead.fullmatch(label(before)):
        remove(before)
    replace_with_text(element, " ")


def _lower(element: HtmlElement) -> None:
    text = "".join(label(element, NEAR_CHARS).split())
    if not text or len(text) > NEAR_CHARS // 2:
        return
    before = _text_before(element)
    is_link = next(element.iter("a"), None) is not None or is_a("footnote_name", element)
    if not is_link and (cents := _as_cents(element, text, before)):
        replace_with_text(element, cents)
        _close_gap(element)
    elif element.tag != "sup":
        return
    elif not is_link and re.fullmatch(r"[-−]?\d{1,2}", text) and _POWER_BASE.search(before):
        replace_with_text(element, text.translate(_RAISED))
    elif _MARK.fullmatch(text) and before.strip() and (is_link or not text.isalpha()):
        is_fraction = (element.tail or "").startswith(("/", "⁄"))
        replace_with_text(element, f" {text}" if is_fraction else "")


def _as_cents(element: HtmlElement, text: str, before: str) -> str | None:
    cents, whole = _CENTS.fullmatch(text), _WHOLE.search(before.rstrip())
    if not cents or not whole or re.search(r"[.,]\d\d$", whole[2]):
        return None
    after = element.getnext()
    following = (element.tail or "").strip() or ("" if after is None else label(after, NEAR_CHARS))
    if whole[4]:  # 329€⁹⁹
        _remove_sign(element, whole[4])
        return f",{cents[1]} {whole[4]}"
    if not (whole[1] or cents[2] or _STARTS_WITH_UNIT.match(following)):
        return None
    point = "," if "." in whole[2] or text[0] == "," else "."
    return f"{'' if whole[3] else point}{cents[1]}{cents[2] or ''}"


def _remove_sign(cents: HtmlElement, sign: str) -> None:
    before, parent = cents.getprevious(), cents.getparent()
    if before is None:
        if parent is not None:
            parent.text = (parent.text or "").rstrip().removesuffix(sign)
    elif (before.tail or "").strip():
        before.tail = (before.tail or "").rstrip().removesuffix(sign)
    else:
        replace_with_text(before, label(before).removesuffix(sign))


def _close_gap(element: HtmlElement) -> None:
    """Templates put white space between the parts of a price."""
    before, parent = element.getprevious(), element.getparent()
    if before is None:
        if parent is not None:
            parent.text = (parent.text or "").rstrip()
        return
    before.tail = (before.tail or "").rstrip()
    if not before.tail:
        before.tail = None
        replace_with_text(before, "".join(label(before).split()))


def _text_before(element: HtmlElement) -> str:
    """The last few characters of its line."""
    text = ""
    for earlier in islice(element.itersiblings(preceding=True), 4):
        own = "".join(islice(earlier.itertext(), 20))
        text = f"{own}{earlier.tail or ''}{text}"
        if len(text.strip()) > NEAR_CHARS:
            break
    else:
        if (parent := element.getparent()) is not None:
            text = (parent.text or "") + text
            if not text.strip() and parent.tag in INLINE_TAGS and parent.getprevious() is None:
                outer = parent.getparent()
                text = "" if outer is None else outer.text or ""
    return re.sub(r"\s+", " ", text[-10 * NEAR_CHARS :])[-NEAR_CHARS:]
