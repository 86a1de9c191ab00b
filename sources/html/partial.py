"""Notices that a page is only a part: it has further pages, or replies that it has not loaded."""

import re
from collections.abc import Iterator
from html import unescape
from itertools import islice
from typing import Any
from urllib.parse import unquote

from lxml.html import HtmlElement

from goalgraph.sources.html.main_text import PROBE_LETTERS, letters
from goalgraph.sources.html.metadata import web_url
from goalgraph.sources.html.tree import Line, is_a, is_called, label, lineage, pattern

MOST_LINKS = 5_000
PAGER_LEVELS = 4
LONGEST_LABEL_CHARS = 50

_SMALL_NUMBER = re.compile(r"(?:=|page|seite)\d|[/_,-]p?\d{1,3}(?:\.\w{3,5})?/?(?:$|\?)")
_PAGE_PART = re.compile(r"[?#].*|/(?:page[-/]?\d+|\d{1,3})/?(?=$|[?#])")
_NUMBERED = re.compile(r"(.+?)(?:[/_,]p?|-p|-(?=\d+\.))\d{1,3}(?:\.\w{3,5})?/?")


def next_page(root: HtmlElement, base: str) -> str | None:
    """Its address, or the link as written where a saved file does not say where it came from."""
    here = base.partition("#")[0]
    for link in islice(root.iter("link", "a"), MOST_LINKS):
        reference = link.get("href", "").strip()
        if reference and not reference.startswith(("#", "javascript:")) and _leads_on(link, base):
            address = web_url(reference, base) or reference
            if address.partition("#")[0] != here and not _is_listing(address, here):
                return address
    return None


def _is_listing(address: str, here: str) -> bool:
    """Whether it pages through the section above this page, as a box of latest news does."""
    section, own = (_PAGE_PART.sub("", url[:2_000]).rstrip("/") for url in (address, here))
    return own.startswith(f"{section}/")


def _leads_on(link: HtmlElement, base: str) -> bool:
    """A blog's "next" may be its next article, so the address must be that of a numbered page."""
    reference = link.get("href", "").partition("#")[0]
    is_next = "next" in link.get("rel", "").lower().split()
    if link.tag == "a" and pattern("next_page_label").search(label(link, LONGEST_LABEL_CHARS)):
        return True
    if (not is_next and link.tag == "link") or not _SMALL_NUMBER.search(reference):
        return False
    is_numbered = pattern("page_number").search(reference) or _extends(reference, base)
    if not is_numbered and not re.search(r"(?:[/_-]|p=)\d{1,3}(?:\.\w{3,5})?/?$", reference):
        return False
    in_pager = any(is_a("pager_name", one) for one in lineage(link, PAGER_LEVELS))
    text = label(link, LONGEST_LABEL_CHARS) or link.get("aria-label", "")
    if is_next or pattern("next_label").search(text) or "next" in link.get("class", ""):
        return bool(is_numbered or in_pager)
    return in_pager and text.isdecimal() and len(text) < 5 and _follows_current(link, int(text))


def _extends(reference: str, base: str) -> bool:
    """Whether it is this page's address with a number, as /review/2 is to /review."""
    numbered = _NUMBERED.fullmatch(unquote(web_url(reference[:2_000], base) or ""))
    here = re.sub(r"(?:\.\w{3,5})?/?$", "", unquote(base[:2_000]).partition("#")[0])
    return numbered is not None and numbered[1] == here


def _follows_current(link: HtmlElement, number: int) -> bool:
    """The number of the page that is shown is no link, or is marked."""
    for holder in lineage(link, 1):
        before = holder.getprevious()
        if before is not None and label(before, 9) == str(number - 1):
            marks = f"{before.get('class', '')} {'current' * ('aria-current' in before.attrib)}"
            return next(before.iter("a"), None) is None or bool(re.search("current|active", marks))
    pager = link.getparent()
    lead = "" if pager is None or link.getprevious() is not None else pager.text or ""
    return lead.split()[-1:] == [str(number - 1)]


def has_other_pages(root: HtmlElement, lines: list[Line], base: str) -> bool:
    """Where no link leads on: it says "Page 1 of 3", or it is the last and links back."""
    for link in root.xpath("(//link | //a)[@rel='prev']")[:PAGER_LEVELS]:
        address = web_url(link.get("href", ""), base) or link.get("href", "")
        if pattern("page_number").search(f"{address} {base}") and (
            pattern("page_number").search(base) or not _is_listing(address, base)
        ):
            return True
    counts = (pattern("page_count").match(line.text) for line in lines)
    return any(count and int(count[2]) > 1 for count in counts)


def lacks_answers(linked: list[Any], text: str) -> bool:
    """Whether its JSON-LD has answers to its question, and its text has none of them."""
    questions = (block.get("mainEntity") for block in linked if isinstance(block, dict))
    given = (
        question.get(key)
        for question in questions
        if isinstance(question, dict)
        for key in ("acceptedAnswer", "suggestedAnswer")
    )
    answers = [one for some in given for one in (some if isinstance(some, list) else [some])]
    said = [str(one.get("text", ""))[:500] for one in answers[:20] if isinstance(one, dict)]
    starts = [letters(unescape(re.sub(r"<[^<>]*>", "", one)))[:PROBE_LETTERS] for one in said]
    if not starts:
        return False
    shown = letters(text)
    return not any(start in shown for start in starts)


def unloaded(root: HtmlElement) -> Iterator[str]:
    """Each completes a sentence that starts with the page's name."""
    controls = (
        label(one, LONGEST_LABEL_CHARS) for one in islice(root.iter("a", "button"), MOST_LINKS)
    )
    if more := next(filter(pattern("more_replies").search, controls), None):
        yield f"has replies that it had not loaded (“{more}”). Open them, then save the page."
    elif any(
        is_called("replies_elsewhere", f"{box.get('id', '')} {box.get('class', '')}")
        for box in root.iter("div", "section")
    ):
        yield "loads its comments from another site, so they were not read."
